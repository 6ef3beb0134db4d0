import type { Contender } from '../workload.ts';
import { approval5, openOffice } from './office.ts';

/** Through the router, in this process. */
export async function open(dir: string, database?: string): Promise<Contender> {
  const { host, secret, close } = await openOffice(dir, { database });
  return { runInstance: approval5(host.client(secret).commands.submit), drain: host.engine.idle, close };
}
