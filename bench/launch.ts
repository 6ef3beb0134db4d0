import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import setup, { openDisplay } from '../e2e/support/setup.ts';
import { electronFlags } from '../scripts/lib/electron.js';
import { run } from '../scripts/lib/processes.js';
import { out } from '../scripts/lib/project.js';
import { machine, median, printTable } from './figures.ts';

const ROUNDS = 5;
const EMPTY = { LAUNCH_ENTRY: join(import.meta.dirname, 'launch/empty.js'), LAUNCH_SELECTOR: 'p' };
const APP = { LAUNCH_ENTRY: join(out, 'main/desktop.js'), LAUNCH_SELECTOR: '.lz-main .ant-table-row' };

await setup();
const closeDisplay = await openDisplay();
const folder = mkdtempSync(join(tmpdir(), 'liuzhuan-launch-'));

/** Milliseconds from starting Electron to the painted frame. */
async function launch(contender: typeof APP, data: string): Promise<number> {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const args = [
    ...electronFlags,
    join(import.meta.dirname, 'launch/probe.js'),
    `--user-data-dir=${join(folder, data)}`,
  ];
  const began = Date.now();
  const printed = await run(env.LIUZHUAN_TEST_ELECTRON, args, { stdio: 'pipe', env: { ...env, ...contender } });
  return Number(printed) - began;
}

const contenders: Record<string, (round: number) => Promise<number>> = {
  'Empty Electron window': () => launch(EMPTY, 'empty'),
  'Liuzhuan, existing sample': () => launch(APP, 'existing'),
  'Liuzhuan, first run': (round) => launch(APP, `first-${round}`),
};

try {
  // Chromium compiles a script on its first run, caches it on the second, and uses the cache from the third.
  for (let warming = 0; warming < 2; warming++) {
    await launch(EMPTY, 'empty');
    await launch(APP, 'existing');
  }
  const times = new Map(Object.keys(contenders).map((name) => [name, [] as number[]]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, trial] of Object.entries(contenders)) times.get(name)?.push(await trial(round));
  }
  const empty = median(times.get('Empty Electron window') ?? []);
  console.log(`Medians of ${ROUNDS} runs on ${machine}\n`);
  printTable(
    ['Launch', 'Median ms', 'Range', '× empty'],
    [...times].map(([name, all]) => [
      name,
      median(all),
      `${Math.min(...all)} to ${Math.max(...all)}`,
      (median(all) / empty).toFixed(2),
    ]),
  );
} finally {
  closeDisplay();
  rmSync(folder, { recursive: true, force: true });
}
