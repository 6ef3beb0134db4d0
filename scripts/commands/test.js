import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installDotnet, installPostgres } from '../lib/databases.js';
import { attempt } from '../lib/processes.js';
import { cli, out, root, tool } from '../lib/project.js';
import { installCurl } from '../lib/system.js';
import { settle, tallyPlaywright, tallyScenarios, tallyVitest } from '../lib/tally.js';

const SCENARIO_FOLDERS = ['scenarios', 'resources/sample'];
const NOTHING = { passed: 0, failed: 0 };
const report = join(out, 'report.json');

const statements = join(out, 'statements');

const node = (args, options) =>
  attempt(process.execPath, args, { cwd: root, stdio: ['ignore', 'inherit', 'inherit'], ...options });

async function check(args, options) {
  const { ok } = await node(args, options);
  return settle(ok, { passed: Number(ok), failed: 0 });
}

async function reported(tally, args, options) {
  rmSync(report, { force: true });
  const { ok } = await node(args, options);
  return settle(ok, existsSync(report) ? tally(JSON.parse(readFileSync(report, 'utf8'))) : NOTHING);
}

async function scenarios() {
  const { ok, stdout } = await node([cli, 'test', ...SCENARIO_FOLDERS], { stdio: ['ignore', 'pipe', 'inherit'] });
  process.stdout.write(stdout);
  return settle(ok, tallyScenarios(stdout));
}

/** They leave in `statements` the T-SQL of every query that they ran. */
async function unitTests() {
  await installPostgres();
  await installCurl();
  rmSync(statements, { recursive: true, force: true });
  mkdirSync(statements);
  const args = [tool('vitest', 'vitest'), 'run', '--reporter=default', '--reporter=json', `--outputFile=${report}`];
  return reported(tallyVitest, args, {
    env: { ...process.env, LIUZHUAN_TEST_STATEMENTS: statements, LIUZHUAN_TEST_CLI: cli },
  });
}

const stages = {
  Lint: () => check([tool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings']),
  Types: () => check([tool('typescript', 'tsc'), '--noEmit']),
  'Unit tests': unitTests,
  'T-SQL': async () =>
    check([join(root, 'scripts/parse-tsql.js'), statements], { env: { ...process.env, ...(await installDotnet()) } }),
  Scenarios: scenarios,
  'Desktop tests': () =>
    reported(tallyPlaywright, [tool('@playwright/test', 'playwright'), 'test', '--reporter=list,json'], {
      env: { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    }),
};

const total = { ...NOTHING };
const summary = [];
for (const [name, stage] of Object.entries(stages)) {
  console.log(`\n== ${name}`);
  const started = Date.now();
  const { passed, failed } = await stage();
  total.passed += passed;
  total.failed += failed;
  const seconds = Math.round((Date.now() - started) / 1000);
  summary.push(`${failed ? 'FAIL' : 'ok  '} ${name.padEnd(14)} ${passed} of ${passed + failed} in ${seconds} s`);
}
console.log(`\n${summary.join('\n')}\n\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed ? 1 : 0;
