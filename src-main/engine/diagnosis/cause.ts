import type { Refusal } from '../../core/refusals/refusal.ts';
import type { Words } from '../../core/words.ts';

/** Gravest first. */
export const CAUSE_KINDS = [
  'holderLeft',
  'nobody',
  'dead',
  'retrying',
  'refused',
  'missingFile',
  'heldDeadline',
  'overdue',
  'suspended',
  'idle',
] as const;
export type CauseKind = (typeof CAUSE_KINDS)[number];

/** The start of what would mend it. The admin adds what only they know: a person, a status, a time, a file. */
type Remedy =
  | { action: 'transfer' | 'resend'; status: string; from: string }
  | { action: 'handover'; from: string }
  | { action: 'jump'; item?: string }
  | { action: 'extend'; status: string }
  | { action: 'resume' }
  | { action: 'retry' | 'release'; entry: number }
  | { action: 'replaceFile'; attachment: string };

export interface Cause {
  kind: CauseKind;
  /** Where the root is, and so what the remedies are for: the stuck instance itself, or one that it waits for. */
  at: { instance: string; flow: string; version: number; status?: string };
  since: number;
  /** One sentence, from the stuck instance down to the root. */
  words: Words;
  /** Best first. */
  remedies: Remedy[];
}

export const WITHHELD: Words = {
  en: 'The details are above your clearance.',
  zh: '详情的密级高于你的权限，不予显示。',
};

const QUOTING_THE_DOCUMENT = ['business-key-taken', 'attachment-locked', 'unknown-attachment', 'routing-changed'];

/** A refusal names people and statuses, which an outline shows too, unless it is about what the document says. */
export const refusalWithin = (cleared: boolean, refusal: Refusal): Refusal =>
  cleared || !(refusal.problems || QUOTING_THE_DOCUMENT.includes(refusal.code))
    ? refusal
    : { code: refusal.code, message: WITHHELD };

const UNITS = [
  [86_400_000, 'day', '天'],
  [3_600_000, 'hour', '小时'],
  [60_000, 'minute', '分钟'],
] as const;

export function spanOf(milliseconds: number): Words {
  const [length, en, zh] = UNITS.find(([unit]) => milliseconds >= unit) ?? UNITS[2];
  const count = Math.max(1, Math.floor(milliseconds / length));
  return { en: `${count} ${en}${count === 1 ? '' : 's'}`, zh: `${count} ${zh}` };
}
