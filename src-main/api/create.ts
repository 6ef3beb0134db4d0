import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { nameSchema } from '../core/names.ts';
import { Engine } from '../engine/engine.ts';
import { parseSettings, readSettings, SETTINGS_FILE, type Settings } from '../store/settings.ts';
import { initWorkspace } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { refuseToTakeFiles } from '../zones/moving.ts';
import { addStandardTemplates } from '../zones/templates.ts';

const SAMPLE_NAME = '示例工作区';
const OWNER_ID = 'owner';

export interface NewWorkspace {
  sample: boolean;
  name?: string;
  /** The name of its first person, whom the window acts as. */
  owner?: string;
  timeZone?: string;
  mode?: Settings['mode'];
  /** A database server's URL. A password in it is used by this process, and is not stored. */
  database?: string;
}

export async function createWorkspace(dir: string, { owner, ...settings }: NewWorkspace): Promise<void> {
  if (!existsSync(join(dir, SETTINGS_FILE)))
    await refuseToTakeFiles({ dir, settings: parseSettings(dir, { name: SAMPLE_NAME }) });
  if (settings.sample) {
    await initWorkspace(dir, { sample: true, name: SAMPLE_NAME, mode: settings.mode, database: settings.database });
    return (await import('./sample.ts')).fillSample(dir);
  }
  const name = owner?.trim();
  if (name && !nameSchema.safeParse(name).success) {
    throw new WorkspaceError('bad-settings', dir, "the owner's name is too long");
  }
  await initWorkspace(dir, { ...settings, owner: name ? OWNER_ID : undefined });
  await addStandardTemplates({ dir, settings: await readSettings(dir) });
  if (!name) return;
  const engine = await Engine.open(dir, { dormant: true });
  const person = { id: OWNER_ID, name, posts: [{ roles: [] }], groups: [], clearance: 0, active: true, order: 1 };
  await engine.catalog.changeDirectory((data) => ({ ...data, people: [person] }), {}).finally(() => engine.close());
}
