import { expect, test } from 'vitest';
import { ACTIONS } from '../command.ts';
import { walk } from './walk.testing.ts';

const COMMANDS = Number(process.env.LIUZHUAN_PROPERTY_COMMANDS ?? 40_000);
const FIRST_SEED = Number(process.env.LIUZHUAN_PROPERTY_SEED ?? 1);

test('random commands through random flows keep every invariant', { timeout: 0 }, () => {
  const tally = { commands: 0 };
  for (let seed = FIRST_SEED; tally.commands < COMMANDS; seed++) {
    try {
      walk(seed, tally);
    } catch (error) {
      throw new Error(`Repeat with LIUZHUAN_PROPERTY_SEED=${seed}`, { cause: error });
    }
  }
  if (process.env.LIUZHUAN_PROPERTY_COMMANDS) console.log(tally);
  const neverApplied = [...ACTIONS, 'answer', 'bringBack', 'sendThenWithdraw', 'offers'].filter((name) => !tally[name]);
  expect(neverApplied).toEqual([]);
});
