import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { verifyWorkspace } from '../src-main/engine/verify/verify.ts';
import { count, machine, median, percentile, printTable } from './figures.ts';
import { copyOf, kept, remove } from './history/kept.ts';
import type { Results } from './million/trial.ts';

const FEW = 10_000;
const RUNNING = 2_000;
const LEAST_RATE = 0.7;
const MOST_GROWTH = 1.5;

const options = new Command('npm run bench -- million')
  .description('commands, pages and memory with a million instances stored, against 10,000')
  .option('--keep <folder>', 'keep the filled workspaces there (6 GB, and as much again during a run), and reuse them')
  .option('--instances <n>', 'in the larger workspace', count, 1_000_000)
  .option('--rounds <n>', 'runs on each workspace', count, 5)
  .option('--seconds <n>', 'length of each run of commands', count, 3)
  .parse()
  .opts<{ keep?: string; instances: number; rounds: number; seconds: number }>();

function trial<Job extends keyof Results>(job: Job, dir: string): Results[Job] {
  const words = [join(import.meta.dirname, 'million', 'trial.ts'), job, dir, `${options.seconds}`];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
}

async function verify(dir: string, instances: number) {
  assert.deepEqual(await verifyWorkspace(dir), { instances, problems: [] });
  await remove(dir);
}

const folder = resolve(options.keep ?? (await mkdtemp(join(tmpdir(), 'liuzhuan-million-'))));
const runs: [Results[], Results[]] = [[], []];
try {
  await mkdir(folder, { recursive: true });
  const small = await kept(folder, { instances: FEW, running: RUNNING });
  const large = await kept(folder, { instances: options.instances, running: RUNNING });
  // Commands go to copies. The small one is made anew for each run, since a run more than doubles it.
  const growing = await copyOf(large);
  for (let round = 0; round < options.rounds; round++) {
    const fresh = await copyOf(small);
    for (const side of round % 2 ? ([1, 0] as const) : ([0, 1] as const)) {
      const commands = trial('commands', side ? growing : fresh);
      runs[side].push({ commands, pages: trial('pages', side ? large : small) });
      const rate = Math.round(commands.actionsPerSecond);
      console.error(
        `round ${round + 1}/${options.rounds}, ${side ? options.instances : FEW} stored: ${rate} actions/s`,
      );
    }
    await verify(fresh, FEW + (runs[0][round]?.commands.added ?? 0));
  }
  const began = performance.now();
  const stored = runs[1].reduce((sum, { commands }) => sum + commands.added, options.instances);
  console.error(`Verifying ${stored} instances`);
  await verify(growing, stored);
  console.error(`Clean, in ${Math.round((performance.now() - began) / 1_000)} s`);
} finally {
  if (!options.keep) await remove(folder);
}

const shown = (value: number) => value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 2 : 0 });
const bySide = <T>(figure: (side: Results[]) => T) => runs.map(figure) as [T, T];

function row(name: string, figure: (run: Results) => number, isMet: (ratio: number) => boolean, notes: string[] = []) {
  const values = bySide((side) => side.map(figure));
  const ratio = median(values[1]) / median(values[0]);
  const cells = values.map((all) => `${shown(median(all))} (${shown(Math.min(...all))} to ${shown(Math.max(...all))})`);
  const [p99 = '', rows = ''] = notes;
  return [name, ...cells, ratio.toFixed(2), isMet(ratio) ? 'met' : 'MISSED', p99, rows];
}

const isFlat = (ratio: number) => ratio <= MOST_GROWTH;
const both = (figure: (side: Results[]) => number) => bySide(figure).map(shown).join(', ');
const pageRows = Object.keys(runs[0][0]?.pages.timings ?? {}).map((name) => {
  const timesIn = ({ pages }: Results) => pages.timings[name]?.times ?? [];
  return row(`${name}, ms`, (run) => median(timesIn(run)), isFlat, [
    both((side) => percentile(side.flatMap(timesIn), 0.99)),
    both(([run]) => run?.pages.timings[name]?.rows ?? 0),
  ]);
});

console.log(`Medians (and ranges) of ${options.rounds} runs on ${machine}. Every workspace verified clean.\n`);
printTable(
  ['Work', `${shown(FEW)} stored`, `${shown(options.instances)} stored`, 'Ratio', 'Target', 'p99 ms', 'Rows'],
  [
    row(
      'approval-5, 64 clients, actions/s',
      ({ commands }) => commands.actionsPerSecond,
      (ratio) => ratio >= LEAST_RATE,
      [both((side) => median(side.map(({ commands }) => commands.p99)))],
    ),
    row('Peak memory under commands, MB', ({ commands }) => commands.memory, isFlat),
    row('Peak memory under reads, MB', ({ pages }) => pages.memory, isFlat),
    row('Opening the workspace, ms', ({ pages }) => pages.opening, isFlat),
    ...pageRows,
  ],
);
