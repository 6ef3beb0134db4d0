import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import type { Measurement } from './workload.ts';

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

const options = new Command('npm run bench --')
  .description('approval-5 through Liuzhuan, bpmn-engine and bare SQLite rows, interleaved')
  .option('--rounds <n>', 'runs of each contender', count, 5)
  .option('--warmup <seconds>', 'before each run', count, 2)
  .option('--seconds <n>', 'length of each run', count, 5)
  .option('--clients <n,n>', 'numbers of clients', (text) => text.split(',').map(count), [64, 1])
  .option('--postgres', 'Liuzhuan and DBOS on PostgreSQL instead')
  .option('--json', 'print every run as JSON')
  .parse()
  .opts<{ rounds: number; warmup: number; seconds: number; clients: number[]; postgres?: boolean; json?: boolean }>();

const PEER = options.postgres ? 'dbos' : 'bpmn-engine';
const CONTENDERS = options.postgres ? ['liuzhuan-postgres', PEER] : ['liuzhuan', PEER, 'limit'];

type Trial = Measurement & { name: string; clients: number; round: number };

function trial(name: string, clients: number, round: number): Trial {
  const words = [join(import.meta.dirname, 'trial.ts'), name, clients, options.warmup, options.seconds].map(String);
  const output = execFileSync(process.execPath, words, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  const measured: Measurement = JSON.parse(output);
  console.error(
    `round ${round + 1}/${options.rounds}, ${clients} clients, ${name}: ${Math.round(measured.actionsPerSecond)} actions/s`,
  );
  return { name, clients, round, ...measured };
}

const trials: Trial[] = [];
for (let round = 0; round < options.rounds; round++) {
  // Each round begins with another contender, so that none always follows the same one.
  const first = round % CONTENDERS.length;
  const order = [...CONTENDERS.slice(first), ...CONTENDERS.slice(0, first)];
  for (const clients of options.clients) for (const name of order) trials.push(trial(name, clients, round));
}

function median(name: string, clients: number, figure: keyof Measurement): number {
  const values = valuesOf(name, clients, figure).sort((one, other) => one - other);
  const middle = (values.length - 1) / 2;
  return ((values[Math.floor(middle)] ?? 0) + (values[Math.ceil(middle)] ?? 0)) / 2;
}

function valuesOf(name: string, clients: number, figure: keyof Measurement): number[] {
  return trials.filter((one) => one.name === name && one.clients === clients).map((one) => one[figure]);
}

function row(name: string, clients: number): (string | number)[] {
  const whole = (value: number) => Math.round(value).toLocaleString('en');
  const rates = valuesOf(name, clients, 'actionsPerSecond');
  const rate = median(name, clients, 'actionsPerSecond');
  return [
    clients,
    name,
    whole(rate),
    `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`,
    (rate / median(PEER, clients, 'actionsPerSecond')).toFixed(1),
    median(name, clients, 'p99').toFixed(2),
    whole(median(name, clients, 'cpu')),
  ];
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`;
if (options.json) console.log(JSON.stringify({ machine, options, trials }));
else {
  const heading = ['Clients', 'Contender', 'Actions/s', 'Range', `× ${PEER}`, 'p99 ms', 'CPU µs/action'];
  const rows = [heading, ...options.clients.flatMap((clients) => CONTENDERS.map((name) => row(name, clients)))];
  const widths = heading.map((_, column) => Math.max(...rows.map((cells) => `${cells[column]}`.length)));
  console.log(`Medians of ${options.rounds} runs of ${options.seconds} s on ${machine}\n`);
  for (const cells of rows.toSpliced(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )) {
    console.log(`| ${cells.map((cell, column) => `${cell}`.padEnd(widths[column] ?? 0)).join(' | ')} |`);
  }
}
