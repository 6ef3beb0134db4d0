import assert from 'node:assert/strict';
import { openHost } from '../../src-main/api/host.ts';
import { approval5 } from '../contenders/office.ts';
import { measure, type Tally } from '../workload.ts';
import { timePages } from './pages.ts';

// One run on one workspace, in a process of its own: node bench/million/trial.ts pages|commands DIR SECONDS
const [job, dir = '', seconds] = process.argv.slice(2);
const began = performance.now();
const host = await openHost(dir);
const opening = performance.now() - began;
const { engine } = host;
const peakMegabytes = () => process.resourceUsage().maxRSS / 1_024;

async function pages() {
  return { timings: await timePages(host), opening, memory: peakMegabytes() };
}

async function commands() {
  const { secret } = await engine.tokens.create({ role: 'service', name: `bench-${process.pid}` }, {});
  const before = (await engine.statistics()).applied;
  let added = 0;
  async function close({ instances, actions }: Tally) {
    added = instances;
    assert.equal((await engine.statistics()).applied - before, actions);
  }
  const contender = { runInstance: approval5(host.client(secret).commands.submit), drain: engine.idle, close };
  const measured = await measure(contender, { clients: 64, warmup: 1, seconds: Number(seconds) });
  return { ...measured, added, memory: peakMegabytes() };
}

export interface Results {
  pages: Awaited<ReturnType<typeof pages>>;
  commands: Awaited<ReturnType<typeof commands>>;
}

console.log(JSON.stringify(await (job === 'pages' ? pages() : commands())));
await host.close();
