import { percentile } from './figures.ts';

/** approval-5: a start that also sends, then five people approve in turn. An action is one durable, answered command. */
export const STEPS = 5;
export const PEOPLE = 1_000;
export const TITLE = '关于开展年度网络安全检查的通知';
export const FIELDS = { amount: 1200, body: 'x'.repeat(200) };

export const someone = (): string => `u${Math.floor(Math.random() * PEOPLE)}`;

export type Timed = <T>(action: () => Promise<T>) => Promise<T>;

export interface Tally {
  instances: number;
  actions: number;
}

export interface Contender {
  /** Takes one document from start to end, with each of its actions inside `timed`. */
  runInstance(id: string, timed: Timed): Promise<void>;
  /** Finishes what the actions set off. It counts as part of the run. */
  drain?(): Promise<void>;
  /** Of an engine in another process, as of its last `drain`. */
  cpuUsage?(): NodeJS.CpuUsage;
  /** Throws unless what is stored is that many finished documents. */
  close(done: Tally): Promise<void>;
}

export interface Settings {
  clients: number;
  warmup: number;
  seconds: number;
}

export interface Measurement {
  actionsPerSecond: number;
  /** Milliseconds. */
  p99: number;
  /** Microseconds of processor time an action, over all threads. */
  cpu: number;
}

export async function measure(contender: Contender, { clients, warmup, seconds }: Settings): Promise<Measurement> {
  let instances = 0;
  let latencies: number[] = [];
  const timed: Timed = async (action) => {
    const began = performance.now();
    const result = await action();
    latencies.push(performance.now() - began);
    return result;
  };
  const drive = async (duration: number) => {
    const began = performance.now();
    const client = async () => {
      while (performance.now() - began < duration * 1_000)
        await contender.runInstance(`${process.pid}-${instances++}`, timed);
    };
    await Promise.all(Array.from({ length: clients }, client));
    await contender.drain?.();
    return (performance.now() - began) / 1_000;
  };

  await drive(warmup);
  const warming = latencies.length;
  latencies = [];
  const cpuTime = ({ user, system } = contender.cpuUsage?.() ?? process.cpuUsage()) => user + system;
  const before = cpuTime();
  const elapsed = await drive(seconds);
  const used = cpuTime() - before;
  const actions = latencies.length;
  await contender.close({ instances, actions: warming + actions });
  const p99 = percentile(latencies, 0.99);
  return { actionsPerSecond: actions / elapsed, p99, cpu: used / actions };
}
