/** Reads each runner's report as `{ passed, failed }`. A test that did not run counts as failed. */

export function tallyVitest({ numPassedTests, numTotalTests }) {
  return { passed: numPassedTests, failed: numTotalTests - numPassedTests };
}

export function tallyPlaywright({ stats }) {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky + stats.skipped };
}

export function tallyScenarios(output) {
  const [, passed = 0, failed = 0] = output.match(/(\d+) passed, (\d+) failed\s*$/) ?? [];
  return { passed: Number(passed), failed: Number(failed) };
}

/** A runner that failed without naming a test, or that ran none, is one failure. */
export function settle(ok, { passed, failed }) {
  return { passed, failed: ok && passed > 0 ? failed : Math.max(failed, 1) };
}
