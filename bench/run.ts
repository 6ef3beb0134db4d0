import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { count, machine, median, printTable } from './figures.ts';
import type { Measurement } from './workload.ts';

/** A contender with a number of clients. */
type Case = `${string} ${number}`;

/** Each case, with the one that it is compared with. */
const GROUPS: Record<string, [Case, Case?][]> = {
  sqlite: [['liuzhuan 64', 'bpmn-engine 64'], ['bpmn-engine 64'], ['limit 64', 'bpmn-engine 64']],
  single: [['liuzhuan 1', 'bpmn-engine 1'], ['bpmn-engine 1'], ['limit 1', 'bpmn-engine 1']],
  http: [['liuzhuan-http 64', 'bpmn-engine 64']],
  mixed: [['liuzhuan-mixed 64', 'liuzhuan 64']],
  uuid: [['liuzhuan-uuid 64', 'liuzhuan 64']],
  postgres: [['liuzhuan-postgres 64', 'dbos 64'], ['dbos 64']],
};

const options = new Command('npm run bench --')
  .description('Commands a second through Liuzhuan and its peers, interleaved')
  .option('--rounds <n>', 'runs of each contender', count, 5)
  .option('--warmup <seconds>', 'before each run', count, 2)
  .option('--seconds <n>', 'length of each run', count, 5)
  .addOption(new Option('--only <groups...>', 'some of the comparisons').choices(Object.keys(GROUPS)))
  .option('--json', 'print every run as JSON')
  .parse()
  .opts<{ rounds: number; warmup: number; seconds: number; only?: string[]; json?: boolean }>();

const comparisons = (options.only ?? Object.keys(GROUPS)).flatMap((group) => GROUPS[group] ?? []);
const cases = [...new Set(comparisons.flat())].filter((one) => one !== undefined);
const runs = new Map(cases.map((one) => [one, [] as Measurement[]]));

for (let round = 0; round < options.rounds; round++) {
  // Each round begins with another case, and every other one runs backwards, so that none always follows the same one.
  const order = [...cases.slice(round % cases.length), ...cases.slice(0, round % cases.length)];
  for (const one of round % 2 ? order.reverse() : order) {
    const words = [join(import.meta.dirname, 'trial.ts'), ...one.split(' '), `${options.warmup}`, `${options.seconds}`];
    const output = execFileSync(process.execPath, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
    const measured: Measurement = JSON.parse(output);
    console.error(`round ${round + 1}/${options.rounds}, ${one}: ${Math.round(measured.actionsPerSecond)} actions/s`);
    runs.get(one)?.push(measured);
  }
}

const figures = (one: Case, figure: keyof Measurement) => (runs.get(one) ?? []).map((run) => run[figure]);
const whole = (value: number) => Math.round(value).toLocaleString('en');

function row([one, peer]: [Case, Case?]): string[] {
  const rates = figures(one, 'actionsPerSecond');
  const ratio = peer && median(rates) / median(figures(peer, 'actionsPerSecond'));
  return [
    ...one.split(' '),
    whole(median(rates)),
    `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`,
    ratio ? `${ratio.toPrecision(3)} × ${peer.split(' ')[0]}` : '',
    median(figures(one, 'p99')).toFixed(1),
    whole(median(figures(one, 'cpu'))),
  ];
}

if (options.json) console.log(JSON.stringify({ machine, options, runs: Object.fromEntries(runs) }));
else {
  console.log(`Medians of ${options.rounds} runs of ${options.seconds} s on ${machine}\n`);
  printTable(['Contender', 'Clients', 'Actions/s', 'Range', 'Ratio', 'p99 ms', 'CPU µs/action'], comparisons.map(row));
}
