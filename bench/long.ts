import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from '../src-main/core/command.ts';
import { apply, openOffice } from './contenders/office.ts';
import { machine, median, percentile, printTable } from './figures.ts';
import { FIELDS, someone, TITLE } from './workload.ts';

// What a command costs late in a long document, and in a large countersign. With 64 documents in each batch, the cost
// is mostly the engine's, and not the disk's flush.

const ROUNDS = 5;
const DOCUMENTS = 64;
/** A step is timed with this many on either side. */
const AROUND = 4;

const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
const { host, secret, close } = await openOffice(dir, { flow: new URL('long.flow.yaml', import.meta.url) });
const { submit } = host.client(secret).commands;
const done = { instances: 0, actions: 0 };

/** Milliseconds for one command to each document at once. */
async function timeAll<One>(documents: One[], commandOf: (one: One) => Omit<Command, 'id'>): Promise<number> {
  const began = performance.now();
  await Promise.all(documents.map((one) => apply(submit, { id: `${done.actions++}`, ...commandOf(one) })));
  return performance.now() - began;
}

function startAll(disposal: string, to: string[]): Promise<string[]> {
  done.instances += DOCUMENTS;
  const start = { actor: someone(), action: 'start', flow: 'long', title: TITLE, disposal, to } as const;
  const one = async () => (await apply(submit, { id: `${done.actions++}`, ...start })).instance;
  return Promise.all(Array.from({ length: DOCUMENTS }, one));
}

/** Each step changes a field, and goes to someone new. The time of step N is at index N. */
async function steps(last: number): Promise<number[]> {
  let holder = someone();
  const documents = await startAll('toWrite', [holder]);
  const times = [0, 0];
  for (let step = 2; step <= last; step++) {
    const actor = holder;
    holder = someone();
    const move = step === last ? { disposal: 'finish' } : { disposal: step % 2 ? 'review' : 'write', to: [holder] };
    const send = { actor, action: 'send', fields: { body: `${FIELDS.body}${step}` }, opinion: 'agreed' } as const;
    times.push(await timeAll(documents, (instance) => ({ ...send, ...move, instance })));
  }
  return times;
}

async function seats(size: number): Promise<number[]> {
  const people = Array.from({ length: size }, (_, index) => `u${index}`);
  const documents = await startAll('toCountersign', people);
  const times: number[] = [];
  // A step of 37 reaches every seat, and not in their order.
  for (const index of people.keys()) {
    const send = { actor: `u${(index * 37) % size}`, action: 'send', disposal: 'sign', opinion: 'agreed' } as const;
    times.push(await timeAll(documents, (instance) => ({ ...send, instance })));
  }
  return times;
}

async function round() {
  const times = await steps(1_000 + AROUND + 2);
  const around = (step: number) => times.slice(step - AROUND, step + AROUND + 1);
  return {
    'Step 10': around(10),
    'Step 1,000': around(1_000),
    'Seat of 100': await seats(100),
    'Seat of 1,000': await seats(1_000),
  };
}

try {
  await steps(200);
  await seats(100);
  const rounds: Record<string, number[]>[] = [];
  while (rounds.length < ROUNDS) rounds.push(await round());
  await close(done);

  const each = (times: number[]) => (1_000 * times.reduce((sum, time) => sum + time)) / times.length / DOCUMENTS;
  const costs = (name = '') => rounds.map((one) => each(one[name] ?? []));
  const rows = Object.keys(rounds[0] ?? {}).map((name, index, names) => [
    name,
    median(costs(name)).toFixed(0),
    `${Math.min(...costs(name)).toFixed(0)} to ${Math.max(...costs(name)).toFixed(0)}`,
    index % 2 ? `${(median(costs(name)) / median(costs(names[index - 1]))).toFixed(2)} ×` : '',
    percentile(
      rounds.flatMap((one) => one[name] ?? []),
      0.99,
    ).toFixed(1),
  ]);
  console.log(`Medians of ${ROUNDS} runs on ${machine}\n`);
  printTable(['Command', 'µs each', 'Range', 'Growth', 'p99 ms'], rows);
} finally {
  await rm(dir, { recursive: true, force: true });
}
