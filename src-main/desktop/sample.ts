import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createWorkspace } from '../api/host.ts';

/** Makes the sample if it is missing: beside its place, then moved there whole, so it is never seen half made. */
export async function makeSample(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  const drafts = `${folder}.drafts`;
  await mkdir(drafts, { recursive: true });
  try {
    const draft = join(await mkdtemp(join(drafts, 'draft-')), 'workspace');
    await createWorkspace(draft, { sample: true });
    await rename(draft, folder);
  } catch (error) {
    // Another process may have finished first, and cleared the drafts.
    if (!existsSync(folder)) throw error;
  }
  await rm(drafts, { recursive: true, force: true, maxRetries: 5 });
}
