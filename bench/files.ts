import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import type { Client } from '../src-main/api/router.ts';
import type { Order } from './files-client.ts';
import type { Ready } from './files-host.ts';

const MEGABYTE = 1024 * 1024;
const WARM_UP_COMMANDS = 1_000;

const { megabytes, entries, quiet } = parseArgs({
  options: {
    megabytes: { type: 'string', default: '1024' },
    entries: { type: 'string', default: '100000' },
    quiet: { type: 'string', default: '10' },
  },
}).values;

const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
const host = fork(join(import.meta.dirname, 'files-host.ts'), [dir, entries]);
const [{ url, token, folders }] = (await once(host, 'message')) as [Ready];
const mover = fork(join(import.meta.dirname, 'files-client.ts'), [url, token, megabytes]);
await once(mover, 'message');
// It stands for another machine, so it gets only the processor time that the other two leave.
if (mover.pid) setPriority(mover.pid, constants.priority.PRIORITY_LOW);
const client: Client = createORPCClient(
  new RPCLink({ url: `${url}/rpc`, headers: { authorization: `Bearer ${token}` } }),
);

const start = (attachments?: { name: string; content: string }[]) =>
  client.commands.submit({ id: randomUUID(), actor: 'owner', action: 'start', flow: 'note', title: 'x', attachments });
const percentile = (times: number[], share: number) =>
  Number(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)]?.toFixed(1));
const seconds = (milliseconds: number) => Number((milliseconds / 1000).toFixed(1));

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

const transfers: Record<string, object> = {};

/** Another client sends one command after another for as long as the work lasts. */
async function beside<T>(name: string, work: () => Promise<T>, alone?: number): Promise<T> {
  const [times, began] = [[] as number[], performance.now()];
  let done = false;
  const result = work().finally(() => {
    done = true;
  });
  for (; !done; await sleep(Math.random() * 20)) times.push(await timeOf(() => start()));
  transfers[name] = {
    ...(alone && { 'seconds alone': seconds(alone), 'seconds beside': seconds(performance.now() - began) }),
    'peak MB': await peakMegabytes(),
    commands: times.length,
    'p50 ms': percentile(times, 0.5),
    'p99 ms': percentile(times, 0.99),
    'worst ms': percentile(times, 1),
  };
  return result;
}

async function transfer(name: string, order: Order): Promise<string> {
  const move = () => ask<string>(mover, order);
  return beside(`${megabytes} MB ${name}`, move, await timeOf(move));
}

const rest = (name: string) => beside(`no transfer, ${name}`, () => sleep(Number(quiet) * 1000));

try {
  for (let count = 0; count < WARM_UP_COMMANDS; count++) await start();
  await peakMegabytes();
  await rest('before');
  for (const way of ['whole', 'in parts'] as const) {
    const content = await transfer(`in, ${way}`, { way });
    const answer = await start([{ name: 'large', content }]);
    const file = { instance: 'instance' in answer ? answer.instance : '', content };
    if ((await transfer(`out, ${way}`, { way, file })) !== content) throw new Error('Other bytes came back.');
    await rest(way === 'whole' ? 'between' : 'after');
  }
  console.table(transfers, ['seconds alone', 'seconds beside', 'peak MB', 'commands', 'p50 ms', 'p99 ms', 'worst ms']);

  const listings: Record<string, object> = {};
  for (const { size, zone, path, last } of folders) {
    const median = async (read: () => Promise<unknown>) => {
      const times: number[] = [];
      while (times.length < 21) times.push(await timeOf(read));
      return percentile(times, 0.5);
    };
    listings[`${size} instances`] = {
      'first page ms': await median(() => client.zones.list({ zone, path })),
      'last page ms': await median(() => client.zones.list({ zone, path, cursor: last })),
      'search with no match ms': await median(() => client.zones.search({ zone, search: 'absent' })),
    };
  }
  console.table(listings);
} finally {
  mover.kill();
  host.disconnect();
  await once(host, 'exit');
  await rm(dir, { recursive: true, force: true });
}
