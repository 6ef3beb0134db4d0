import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorkspace } from '../src-main/api/create.ts';
import { openHost } from '../src-main/api/host.ts';
import type { Urgency } from '../src-main/core/names.ts';
import { readPeople } from '../src-main/interchange/people/index.ts';
import { machine, percentile, printTable } from './figures.ts';

// Waits by lane with the normal lane flooded, then 10,000 dead letters retried in one action.
const FLOODERS = 10_000;
const SECONDS = 10;
const DEAD_LETTERS = 10_000;

const scenarioFile = (name: string) => readFile(new URL(`../scenarios/${name}`, import.meta.url));
const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
await createWorkspace(dir, { sample: false });
const host = await openHost(dir);
const { engine } = host;
let commands = 0;

function start(urgency: Urgency) {
  const body = { actor: 'clerk', flow: 'approval-5', title: '通知', disposal: 'submit', to: ['finHead'], urgency };
  return engine.submit({ id: `${commands++}`, action: 'start', ...body }, { id: 'bench', admin: false });
}

async function flood(): Promise<void> {
  const waits = { normal: [] as number[], critical: [] as number[] };
  const end = performance.now() + SECONDS * 1000;
  async function client(lane: keyof typeof waits): Promise<void> {
    while (performance.now() < end) {
      const began = performance.now();
      assert.equal((await start(lane)).result, 'applied');
      waits[lane].push(performance.now() - began);
      if (lane === 'critical') await sleep(10);
    }
  }
  await Promise.all([...Array.from({ length: FLOODERS }, () => client('normal')), client('critical')]);
  console.log(`One run on ${machine}\n`);
  printTable(
    ['Lane', 'Commands', 'Median wait ms', 'p99 ms'],
    Object.entries(waits).map(([lane, times]) => [
      lane,
      times.length,
      ...[0.5, 0.99].map((share) => percentile(times, share).toFixed(1)),
    ]),
  );
}

async function retryDeadLetters(): Promise<void> {
  const { queues } = host.client();
  await queues.setDelays({ minutes: [] });
  engine.faults.on = ['database'];
  await Promise.all(Array.from({ length: DEAD_LETTERS }, () => start('normal')));
  engine.faults.on = [];
  const [before, began] = [(await engine.statistics()).applied, performance.now()];
  await Array.fromAsync(await queues.handleAll({ action: 'retry', queue: 'dead' }));
  await engine.idle();
  const seconds = (performance.now() - began) / 1000;
  assert.equal((await engine.statistics()).applied - before, DEAD_LETTERS);
  console.log(`\n${DEAD_LETTERS} dead letters applied in ${seconds.toFixed(1)} s`);
}

try {
  const people = await readPeople(await scenarioFile('people.csv'), 'people.csv');
  await engine.catalog.changeDirectory(() => people, {});
  await engine.catalog.publish([{ name: 'flow', text: `${await scenarioFile('flows/approval-5.flow.yaml')}` }], {});
  await flood();
  await retryDeadLetters();
} finally {
  await host.close();
  await rm(dir, { recursive: true, force: true });
}
