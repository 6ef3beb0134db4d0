import type { Words } from '../words.ts';
import type { Mismatch } from './expect.ts';
import type { Scenario } from './file.ts';
import type { OpenTarget, ScenarioSetup } from './target.ts';
import { Walk } from './walk.ts';

export interface Failure {
  /** Counts from 1. */
  step: number;
  line?: number;
  expected: string;
  found: string;
  cause: Words;
  /** All of the above in a sentence. */
  message: string;
}

const DEFAULT_CLOCK = '2026-01-05T09:00:00+08:00';

export const clockOf = ({ clock = DEFAULT_CLOCK }: Pick<Scenario, 'clock'>): number => Date.parse(clock);

export function failureAt(index: number, mismatch: Mismatch): Failure {
  const [expected = '', found = ''] = [mismatch.expected, mismatch.found].map((value) =>
    mismatch.what ? JSON.stringify(value) : String(value),
  );
  const cause = {
    en: `expected ${mismatch.what && `${mismatch.what} `}${expected}, found ${found}`,
    zh: mismatch.zh ?? `预期 ${mismatch.what} 为 ${expected}，实际为 ${found}`,
  };
  return { step: index + 1, expected, found, cause, message: `step ${index + 1}: ${cause.en}` };
}

/** Runs one scenario in an empty workspace, up to the first step that goes otherwise than it says. */
export async function runScenario(
  scenario: Scenario,
  setup: ScenarioSetup,
  open: OpenTarget,
): Promise<Failure | undefined> {
  const clock = clockOf(scenario);
  const target = await open(setup, clock);
  const walk = new Walk(setup, target, clock);
  try {
    for (const [index, step] of scenario.steps.entries()) {
      const mismatch = await walk.take(step);
      if (mismatch) return { ...failureAt(index, mismatch), line: scenario.lines?.[index] };
    }
    return undefined;
  } finally {
    await target.close();
  }
}
