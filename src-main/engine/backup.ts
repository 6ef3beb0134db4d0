import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { sql } from 'kysely';
import { closeDb, openSqliteReader } from '../store/dialects/sqlite.ts';
import { replaceFile, syncFile } from '../store/durable.ts';
import { parseSettings, readSettings, writeSettings } from '../store/settings.ts';
import { databaseFile, inspectWorkspace } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { Contents } from '../zones/contents.ts';
import { Copier } from '../zones/copier.ts';
import { type Site, zoneRoot } from '../zones/layout.ts';
import { copyDurably } from '../zones/place.ts';
import { hasPlacedFiles } from '../zones/rows.ts';
import { asUpkeep } from '../zones/upkeep.ts';
import type { By } from './audit.ts';
import { copyInto } from './copy-into.ts';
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
