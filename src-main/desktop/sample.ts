import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createWorkspace } from '../api/create.ts';

async function makeFromDraft(folder: string, drafts: string): Promise<void> {
  await mkdir(drafts, { recursive: true });
  const draft = join(await mkdtemp(join(drafts, 'draft-')), 'workspace');
  await createWorkspace(draft, { sample: true });
  await rename(draft, folder);
}

/** Makes the sample if it is missing: beside its place, then moved there whole, so it is never seen half made. */
export async function makeSample(folder: string): Promise<void> {
  const drafts = `${folder}.drafts`;
  try {
    if (!existsSync(folder)) await makeFromDraft(folder, drafts);
  } catch (error) {
    // Another process may have finished first, and cleared the drafts.
    if (!existsSync(folder)) throw error;
  }
  await rm(drafts, { recursive: true, force: true, maxRetries: 5 });
}
