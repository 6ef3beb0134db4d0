import { startCluster } from '../../src-main/store/testing/cluster.testing.ts';
import type { Contender } from '../workload.ts';
import { open as openOn } from './liuzhuan.ts';

export async function open(dir: string): Promise<Contender> {
  const cluster = await startCluster({ durable: true });
  const contender = await openOn(dir, cluster.url);
  return { ...contender, close: (done) => contender.close(done).finally(cluster.remove) };
}
