import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { Command } from 'commander';
import type { Client } from '../src-main/api/router.ts';
import { count, machine, median, percentile, printTable } from './figures.ts';
import type { Order } from './files/client.ts';
import type { Ready } from './files/host.ts';

const MEGABYTE = 1024 * 1024;
const WARM_UP_COMMANDS = 1_000;

const { megabytes, entries, rest } = new Command('files')
  .option('--megabytes <n>', 'the size of the file', count, 1024)
  .option('--entries <n>', 'the instances in the larger folder', count, 100_000)
  .option('--rest <seconds>', 'how long commands are timed with no transfer', count, 15)
  .parse()
  .opts<Record<'megabytes' | 'entries' | 'rest', number>>();

const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
const host = fork(join(import.meta.dirname, 'files/host.ts'), [dir, `${entries}`]);
const [{ url, token, folders }] = (await once(host, 'message')) as [Ready];
// On Linux a priority is one thread's, so the collector's own threads would escape it.
const mover = fork(join(import.meta.dirname, 'files/client.ts'), [url, token, `${megabytes}`], {
  execArgv: ['--single-threaded'],
});
await once(mover, 'message');
// It stands for another machine, so it gets only the processor time that the other two leave.
if (mover.pid) setPriority(mover.pid, constants.priority.PRIORITY_LOW);
const client: Client = createORPCClient(
  new RPCLink({ url: `${url}/rpc`, headers: { authorization: `Bearer ${token}` } }),
);

const start = (attachments?: { name: string; content: string }[]) =>
  client.commands.submit({ id: randomUUID(), actor: 'owner', action: 'start', flow: 'note', title: 'x', attachments });
const seconds = (milliseconds: number) => (milliseconds / 1000).toFixed(1);

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function ask<Answer>(child: ChildProcess, question: Order | 'peak'): Promise<Answer> {
  child.send(question);
  return (await once(child, 'message'))[0];
}

/** The engine's greatest resident memory since it was last asked. */
const peakMegabytes = async () => Math.round((await ask<number>(host, 'peak')) / MEGABYTE);

const transfers: (string | number)[][] = [];

/** Another client sends one command after another, with random pauses, for as long as the work lasts. */
async function beside<T>(name: string, work: () => Promise<T>, alone?: number): Promise<T> {
  const [times, began] = [[] as number[], performance.now()];
  let done = false;
  const result = work().finally(() => {
    done = true;
  });
  for (; !done; await sleep(Math.random() * 20)) times.push(await timeOf(() => start()));
  const durations = alone ? [seconds(alone), seconds(performance.now() - began)] : ['', ''];
  const latencies = [0.5, 0.99, 1].map((share) => percentile(times, share).toFixed(1));
  transfers.push([name, ...durations, await peakMegabytes(), times.length, ...latencies]);
  return result;
}

async function transfer(name: string, order: Order): Promise<string> {
  const move = () => ask<string>(mover, order);
  return beside(name, move, await timeOf(move));
}

const idle = () => beside('None', () => sleep(rest * 1000));

try {
  for (let sent = 0; sent < WARM_UP_COMMANDS; sent++) await start();
  await peakMegabytes();
  await idle();
  for (const way of ['whole', 'in parts'] as const) {
    const content = await transfer(`In, ${way}`, { way });
    const answer = await start([{ name: 'large', content }]);
    const file = { instance: 'instance' in answer ? answer.instance : '', content };
    if ((await transfer(`Out, ${way}`, { way, file })) !== content) throw new Error('Other bytes came back.');
    await idle();
  }
  console.log(`${machine}\n`);
  printTable(
    [
      `Transfer of ${megabytes} MB`,
      'Seconds alone',
      'Beside commands',
      "Engine's peak MB",
      'Commands',
      'Median ms',
      'p99 ms',
      'Worst ms',
    ],
    transfers,
  );

  const typical = async (read: () => Promise<unknown>) => {
    const times: number[] = [];
    while (times.length < 21) times.push(await timeOf(read));
    return median(times).toFixed(1);
  };
  const listings: (string | number)[][] = [];
  for (const { size, zone, path, last } of folders) {
    listings.push([
      size,
      await typical(() => client.zones.list({ zone, path })),
      await typical(() => client.zones.list({ zone, path, cursor: last })),
      await typical(() => client.zones.search({ zone, search: 'absent' })),
    ]);
  }
  console.log();
  printTable(['Instances in the folder', 'First page ms', 'Last page ms', 'Search with no match ms'], listings);
} finally {
  mover.kill();
  host.disconnect();
  await once(host, 'exit');
  await rm(dir, { recursive: true, force: true });
}
