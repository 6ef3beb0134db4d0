import { randomUUID } from 'node:crypto';
import type { Contender } from '../workload.ts';
import { approval5, openOffice } from './office.ts';

/** Each command's id falls on another page of the index. */
export async function open(dir: string): Promise<Contender> {
  const { host, secret, close } = await openOffice(dir);
  const { submit } = host.client(secret).commands;
  const runInstance = approval5((command) => submit({ ...command, id: randomUUID() }));
  return { runInstance, drain: host.engine.idle, close };
}
