import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { sql } from 'kysely';
import { closeDb, openSqliteReader } from '../store/dialects/sqlite.ts';
import { ifPresent, makeFolder, replaceFile, syncFile } from '../store/durable.ts';
import { parseSettings, readSettings, type Settings, writeSettings } from '../store/settings.ts';
import { databaseFile, inspectWorkspace } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { Contents } from '../zones/contents.ts';
import { Copier } from '../zones/copier.ts';
import { filesRoot, type Site, zoneRoot } from '../zones/layout.ts';
import { copyDurably } from '../zones/place.ts';
import { hasPlacedFiles } from '../zones/rows.ts';
import { asUpkeep } from '../zones/upkeep.ts';
import type { By } from './audit.ts';
import { auditUpkeep } from './upkeep-audit.ts';

/** In place of the settings, so that no engine opens a backup and changes it. Written last. */
const MANIFEST = 'backup.json';
const EXTENSIONS = 'extensions';

export interface Copy {
  folder: string;
  /** What `Store/` holds. */
  contents: number;
  bytes: number;
  /** False where the database is on a server. */
  database: boolean;
  /** The paths, in `Store/`, of the content that is missing or does not match its hash. */
  damaged: string[];
  /** Why it could not be added to the audit list. */
  unaudited?: string;
}

const isWithin = (path: string, folder: string) => `${path}${sep}`.startsWith(`${folder}${sep}`);

/** Everything but the database, which is there already unless it is on a server, and the settings. */
async function copyFiles(from: Site, to: Site): Promise<Copy> {
  const copier = new Copier(from, to);
  const database = !from.settings.database;
  await copier.store();
  if (database) {
    const db = openSqliteReader(databaseFile(to.dir));
    await copier.derivedZones(db).finally(() => closeDb(db));
  } else await copier.zones();
  await copier.tree((site) => zoneRoot(site, 'templates'));
  await copier.tree(({ dir }) => join(dir, EXTENSIONS), { withLinks: true });
  await copier.flush();
  const { contents, bytes, damaged } = copier;
  return { folder: to.dir, contents, bytes, database, damaged: [...damaged].sort() };
}

const totalsOf = ({ contents, bytes, damaged }: Copy) => ({ contents, bytes, damaged: damaged.length });

/** Fills a new or empty folder, which holds its own `Store/` and zones. After a failure it is empty again. */
async function copyInto(from: Site, folder: string, fill: (to: Site) => Promise<Copy>): Promise<Copy> {
  const dir = resolve(folder);
  const settings: Settings = { ...from.settings, zones: { ...from.settings.zones, root: '.' } };
  const present = existsSync(dir) && ((await ifPresent(readdir(dir)))?.length ?? 1) > 0;
  if (present || isWithin(dir, from.dir) || isWithin(dir, filesRoot(from))) throw new WorkspaceError('not-empty', dir);
  try {
    await makeFolder(dir);
    return await fill({ dir, settings });
  } catch (error) {
    for (const name of (await ifPresent(readdir(dir))) ?? [])
      await rm(join(dir, name), { recursive: true, force: true });
    throw error instanceof WorkspaceError ? error : new WorkspaceError('inaccessible', dir, error);
  }
}

/**
 * Needs no engine, and does not hold one up. The database is copied first, as of one moment; all the content that it
 * names was in `Store/` before that, and no purge can run until the backup is done.
 */
export async function backUpWorkspace(workspace: string, folder: string, by: By = {}): Promise<Copy> {
  const dir = resolve(workspace);
  const from = { dir, settings: await readSettings(dir) };
  const fill = async (to: Site) => {
    const takenAt = new Date().toISOString();
    // With no copy of the database to go by, an absent `Store/` would pass for an empty one.
    if (from.settings.database) await new Contents(from, () => inspectWorkspace(dir, hasPlacedFiles)).requirePresent();
    else {
      await inspectWorkspace(dir, (db) => sql`vacuum into ${databaseFile(to.dir)}`.execute(db));
      await syncFile(databaseFile(to.dir));
    }
    const copy = await copyFiles(from, to);
    await replaceFile(join(to.dir, MANIFEST), `${JSON.stringify({ takenAt, settings: to.settings }, null, 2)}\n`);
    return copy;
  };
  const copy = await asUpkeep(dir, () => copyInto(from, folder, fill));
  const note = { by, action: 'workspace.backup' as const, subject: copy.folder, detail: totalsOf(copy) };
  return { ...copy, unaudited: await auditUpkeep(from, note) };
}

/** Makes a new workspace from a backup, which stays as it is. */
export async function restoreWorkspace(backup: string, folder: string, by: By = {}): Promise<Copy> {
  const dir = resolve(backup);
  const manifest = await readFile(join(dir, MANIFEST), 'utf8')
    .then(JSON.parse)
    .catch(() => Promise.reject(new WorkspaceError('not-a-backup', dir)));
  const from = { dir, settings: parseSettings(dir, manifest?.settings) };
  return copyInto(from, folder, async (to) => {
    if (!from.settings.database) await copyDurably(databaseFile(dir), databaseFile(to.dir), 0o644);
    const copy = await copyFiles(from, to);
    await writeSettings(to.dir, to.settings);
    const detail = { takenAt: manifest.takenAt, ...totalsOf(copy) };
    return { ...copy, unaudited: await auditUpkeep(to, { by, action: 'workspace.restore', subject: dir, detail }) };
  });
}
