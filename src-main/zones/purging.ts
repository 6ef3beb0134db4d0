import { readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ifPresent, makeFolder } from '../store/durable.ts';
import { PURGING } from './contents.ts';
import { contentPath, type Site, storeRoot } from './layout.ts';

// Content waits in `Store/purging/`, out of commands' reach, between being chosen and being deleted.

const waitingPath = (site: Site, content = '') => join(storeRoot(site), PURGING, content);

/** Gives those that it took. What has been uploaded again since `before` is about to be named, and stays. */
export async function withdraw(site: Site, contents: readonly string[], before: number): Promise<string[]> {
  const taken: string[] = [];
  for (const content of contents) {
    const status = await ifPresent(stat(contentPath(site, content)));
    if (!status || status.ctimeMs >= before) continue;
    if (taken.length === 0) await makeFolder(waitingPath(site));
    await rename(contentPath(site, content), waitingPath(site, content));
    taken.push(content);
  }
  return taken;
}

export const deleteWithdrawn = (site: Site, content: string): Promise<void> =>
  rm(waitingPath(site, content), { force: true });

/** Puts back all that waits, whether from this purge or from one that failed or was killed. */
export async function recallWithdrawn(site: Site): Promise<void> {
  for (const content of (await ifPresent(readdir(waitingPath(site)))) ?? []) {
    if (await ifPresent(stat(contentPath(site, content)))) await deleteWithdrawn(site, content);
    else await ifPresent(rename(waitingPath(site, content), contentPath(site, content)));
  }
}
