import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { ifPresent, makeFolder } from '../store/durable.ts';
import { canonicalPath } from '../store/paths.ts';
import type { Settings } from '../store/settings.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { filesRoot, type Site } from '../zones/layout.ts';

const isWithin = (path: string, folder: string) =>
  `${canonicalPath(path)}${sep}`.startsWith(`${canonicalPath(folder)}${sep}`);

/**
 * Fills a new or empty folder outside `from`, which holds its own `Store/` and zones. After a failure the folder is as
 * it was. Throws `WorkspaceError`.
 */
export async function copyInto<T>(from: Site, folder: string, fill: (to: Site) => Promise<T>): Promise<T> {
  const dir = resolve(folder);
  const settings: Settings = { ...from.settings, zones: { ...from.settings.zones, root: '.' } };
  const isNew = !existsSync(dir);
  const isTaken = !isNew && (await ifPresent(readdir(dir)))?.length !== 0;
  if (isTaken || isWithin(dir, from.dir) || isWithin(dir, filesRoot(from))) throw new WorkspaceError('not-empty', dir);
  try {
    await makeFolder(dir);
    return await fill({ dir, settings });
  } catch (error) {
    const names = await ifPresent(readdir(dir));
    const made = names && isNew ? [dir] : (names ?? []).map((name) => join(dir, name));
    for (const path of made) await rm(path, { recursive: true, force: true });
    throw error instanceof WorkspaceError ? error : new WorkspaceError('inaccessible', dir, error);
  }
}
