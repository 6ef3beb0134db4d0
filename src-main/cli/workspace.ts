import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Client } from '../api/router.ts';

export const workspaceOf = (command: Command): string =>
  resolve(command.optsWithGlobals().workspace ?? process.env.LIUZHUAN_WORKSPACE ?? '.');

/** Works through the engine that has the workspace open, or else takes the lock for as long as the work lasts. */
export async function withWorkspace<Result>(
  command: Command,
  work: (client: Client) => Promise<Result>,
  options?: { dormant: boolean },
) {
  const { reach } = await import('../api/reach.ts');
  const { client, close } = await reach(workspaceOf(command), options);
  try {
    return await work(client);
  } finally {
    await close();
  }
}
