import { join } from 'node:path';
import { lockFile } from '../store/dialects/sqlite.ts';
import { WorkspaceError } from '../store/workspace-error.ts';

/** A backup, a purge and a repair never overlap, in one process or in several. */
export async function asUpkeep<T>(dir: string, work: () => Promise<T>): Promise<T> {
  const unlock = lockFile(join(dir, 'upkeep.lock'));
  if (!unlock) throw new WorkspaceError('upkeep', dir);
  try {
    return await work();
  } finally {
    unlock();
  }
}
