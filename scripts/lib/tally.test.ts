import { expect, test } from 'vitest';
import { settle, tallyPlaywright, tallyScenarios, tallyVitest } from './tally.js';

test('a skipped test is a failure, though its runner succeeds', () => {
  const unit = tallyVitest({ numTotalTests: 5, numPassedTests: 3, numPendingTests: 1, numTodoTests: 1 });
  expect(settle(true, unit)).toEqual({ passed: 3, failed: 2 });
  const desktop = tallyPlaywright({ stats: { expected: 4, unexpected: 0, flaky: 0, skipped: 1 } });
  expect(settle(true, desktop)).toEqual({ passed: 4, failed: 1 });
});

test('a runner that fails without naming a test, or runs none, is one failure', () => {
  expect(settle(false, { passed: 7, failed: 0 })).toEqual({ passed: 7, failed: 1 });
  expect(settle(true, tallyScenarios(''))).toEqual({ passed: 0, failed: 1 });
});

test('scenarios are counted from the last line', () => {
  expect(tallyScenarios('ok "1 passed, 9 failed"\n12 passed, 2 failed\n')).toEqual({ passed: 12, failed: 2 });
});
