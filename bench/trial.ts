import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Contender, measure } from './workload.ts';

// One contender, measured once in a process of its own: node bench/trial.ts NAME CLIENTS WARMUP SECONDS
const [name, clients, warmup, seconds] = process.argv.slice(2);
const { open }: { open(dir: string): Promise<Contender> } = await import(`./contenders/${name}.ts`);
const dir = await mkdtemp(join(tmpdir(), 'liuzhuan-bench-'));
try {
  const settings = { clients: Number(clients), warmup: Number(warmup), seconds: Number(seconds) };
  console.log(JSON.stringify(await measure(await open(dir), settings)));
} finally {
  await rm(dir, { recursive: true, force: true });
}
