import type { Words } from '../words.ts';
import { accessMessages } from './access.ts';
import { actionMessages } from './actions.ts';
import { routingMessages } from './routing.ts';

const messages = { ...accessMessages, ...routingMessages, ...actionMessages };

export type RefusalCode = keyof typeof messages;
export const REFUSAL_CODES = Object.keys(messages) as RefusalCode[];

export interface FieldProblem {
  field: string;
  /** Counts from 1. */
  row?: number;
  column?: string;
  message: Words;
}

export interface Refusal {
  code: RefusalCode;
  message: Words;
  problems?: FieldProblem[];
}

type Details<Code extends RefusalCode> = Parameters<(typeof messages)[Code]>;

export function refusal<Code extends RefusalCode>(code: Code, ...details: Details<Code>): Refusal {
  const [en, zh] = (messages[code] as (...details: Details<Code>) => readonly [string, string])(...details);
  return { code, message: { en, zh } };
}

/** How the rules stop midway. It never leaves the core: `decide` turns it into its result. */
export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refused: Refusal) {
    super(refused.message.en);
    this.refusal = refused;
  }
}

export function refuse<Code extends RefusalCode>(code: Code, ...details: Details<Code>): never {
  throw new Refused(refusal(code, ...details));
}

const PROBLEMS_IN_MESSAGE = 5;

export function refuseFields(
  code: 'invalid-fields' | 'field-required' | 'field-not-editable' | 'field-changed',
  problems: FieldProblem[],
): void {
  if (problems.length === 0) return;
  const first = problems.slice(0, PROBLEMS_IN_MESSAGE).map(({ message }) => message);
  const causes = { en: first.map(({ en }) => en).join('; '), zh: first.map(({ zh }) => zh).join('；') };
  throw new Refused({ ...refusal(code, causes), problems });
}

/** Runs some rules, and gives their refusal if they made one. Any other error is the caller's. */
export function attempt(rules: () => void): Refusal | undefined {
  try {
    rules();
    return undefined;
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
