import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { realpath, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { nationalCalendar } from '../core/time/calendar.ts';
import type { Session } from './bulk.ts';
import { holdPassword } from './dialects/address.ts';
import { type Connections, DatabaseAway, type Dialect } from './dialects/dialect.ts';
import { connect, disconnect as leaveServer } from './dialects/servers.ts';
import {
  closeDb,
  inspectSqlite,
  lockFile,
  openSqlite,
  openSqliteReader,
  probeSqlite,
  sqlite,
} from './dialects/sqlite.ts';
import { errorCode, makeFolder } from './durable.ts';
import { applyMigrations, MIGRATIONS, readTally, requireTables } from './migrations/migrate.ts';
import { createOnServer, versionOnServer, withServer } from './server-workspace.ts';
import {
  parseSettings,
  readSettings,
  SETTINGS_FILE,
  type Settings,
  type SettingsInput,
  STORE_FOLDER,
  writeSettings,
  ZONE_NAMES,
} from './settings.ts';
import type { Db } from './tables.ts';
import { WorkspaceError } from './workspace-error.ts';

export const databaseFile = (dir: string): string => join(dir, 'liuzhuan.db');

/** An open workspace. Unless it is on a database server, this process holds its lock. */
export interface Workspace extends Connections {
  dir: string;
  settings: Settings;
  /** Differs after the workspace has been copied, restored, moved or brought from another machine. */
  fingerprint: string;
  close(): Promise<void>;
}

/** A further read-only connection, for another thread or process. It needs no lock. Close it with `closeReader`. */
export async function openReader(dir: string): Promise<Db> {
  const { database } = await readSettings(dir);
  if (database) return (await connect(database)).reader;
  const db = openSqliteReader(databaseFile(dir));
  // Kysely closes only a connection that has been used.
  await db.connection().execute(async () => {});
  return db;
}
export const closeReader = (db: Db): Promise<void> => db.destroy();

function lock(dir: string): () => void {
  const unlock = lockFile(join(dir, 'engine.lock'));
  if (!unlock) throw new WorkspaceError('locked', dir);
  return unlock;
}

async function disconnect({ reader, writer }: Connections): Promise<void> {
  // The last connection to close folds the WAL file into the database, if it can write.
  await closeDb(reader);
  await closeDb(writer);
}

/** Why a workspace failed to open. Only what is not the disk's or the server's doing is called damage. */
export function openingError(dir: string, error: unknown, database?: string): WorkspaceError {
  if (error instanceof WorkspaceError) return error;
  if (error instanceof DatabaseAway) return new WorkspaceError('unreachable', database ?? dir, error);
  const denied = /^(E[A-Z]+|SQLITE_(CANTOPEN|READONLY|PERM|FULL|BUSY|IOERR).*)$/.test(errorCode(error) ?? '');
  return new WorkspaceError(denied ? 'inaccessible' : 'damaged', dir, error);
}

/** The URL less its password, which is held in memory from now on. */
export function addressOf(url: string): string {
  try {
    return holdPassword(url);
  } catch (error) {
    throw new WorkspaceError('bad-address', '', error);
  }
}

async function seedRecords({ db }: Session): Promise<void> {
  await db
    .insertInto('T_Record')
    .values([
      { key: 'directory', revision: 0, body: JSON.stringify({ units: [], people: [], proxies: [] }) },
      { key: 'calendar', revision: 0, body: JSON.stringify(nationalCalendar()) },
      { key: 'series', revision: 0, body: '[]' },
      { key: 'retired', revision: 0, body: '[]' },
    ])
    .execute();
}

/** The settings are written last, so a folder is a workspace only once it is whole. */
export async function initWorkspace(folder: string, input: Partial<SettingsInput> = {}, seed = seedRecords) {
  const dir = resolve(folder);
  const database = input.database === undefined ? undefined : addressOf(input.database);
  const settings = parseSettings(dir, { ...input, database, name: input.name ?? basename(dir) });
  const file = databaseFile(dir);
  const refuseIfTaken = () => {
    if (existsSync(join(dir, SETTINGS_FILE)) || existsSync(file)) throw new WorkspaceError('exists', dir);
  };
  const isNew = !existsSync(dir);
  let unfinished = false;
  let unlock = () => {};
  try {
    refuseIfTaken();
    await makeFolder(dir);
    unlock = lock(dir);
    refuseIfTaken();
    await fill(dir, settings, seed).catch(async (error) => {
      unfinished = true;
      await rm(file, { force: true });
      throw error;
    });
  } catch (error) {
    throw openingError(dir, error);
  } finally {
    unlock();
    if (unfinished && isNew) await rm(dir, { recursive: true, force: true });
  }
}

async function fill(dir: string, settings: Settings, seed: typeof seedRecords): Promise<void> {
  for (const name of [STORE_FOLDER, ...ZONE_NAMES.map((zone) => settings.zones[zone])]) {
    await makeFolder(resolve(dir, settings.zones.root, name));
  }
  if (settings.database) await createOnServer(settings.database, seed);
  else {
    const connections = openSqlite(databaseFile(dir));
    try {
      await connections.writer.transaction().execute((db) => applyMigrations({ db, dialect: sqlite }, 0));
      await seed({ db: connections.writer, dialect: sqlite });
    } finally {
      await disconnect(connections);
    }
  }
  await writeSettings(dir, settings);
}

/** Gives `look` the database and its version without changing a byte. A newer or unreadable one is refused. */
export async function inspectWorkspace<T>(
  dir: string,
  look: (db: Db, version: number, dialect: Dialect) => Promise<T>,
): Promise<T> {
  const { database } = await readSettings(dir);
  if (database) {
    return withServer(database, async (open) =>
      look(open.reader, await versionOnServer(dir, database, open), open.dialect),
    );
  }
  const file = databaseFile(dir);
  try {
    if (!existsSync(file) || (await stat(file)).size === 0) throw new Error(`${basename(file)} is missing or empty`);
    return await inspectSqlite(file, async (db) => {
      const version = await readTally(db, 'schema');
      if (version > MIGRATIONS.length) throw new WorkspaceError('newer', dir);
      return look(db, version, sqlite);
    });
  } catch (error) {
    throw openingError(dir, error);
  }
}

/** Needs no lock. */
export async function fingerprintOf(dir: string): Promise<string> {
  const { database } = await readSettings(dir);
  const { ino, birthtimeNs } = await stat(database ? dir : databaseFile(dir), { bigint: true });
  return hash('sha256', [hostname(), await realpath(dir), ino, birthtimeNs, database].join('\n'));
}

async function bringUpToDate(dir: string, connections: Connections, version: number): Promise<void> {
  if (version === MIGRATIONS.length) return;
  const { upgrade } = await import('./migrations/upgrade.ts');
  await upgrade(connections, databaseFile(dir)).catch((error) => {
    // A commit that was cut off may have taken effect, so an outage is not said to have changed nothing.
    throw error instanceof DatabaseAway ? error : new WorkspaceError('migration-failed', dir, error);
  });
}

/** Takes no lock: any number of engines share a database server. */
async function openOnServer(dir: string, settings: Settings, url: string): Promise<Workspace> {
  const connections = await connect(url);
  const close = () => leaveServer(connections);
  try {
    await bringUpToDate(dir, connections, await versionOnServer(dir, url, connections));
    await requireTables({ db: connections.writer, dialect: connections.dialect });
    return { ...connections, dir, settings, fingerprint: await fingerprintOf(dir), close };
  } catch (error) {
    await close();
    throw openingError(dir, error, url);
  }
}

export async function openWorkspace(folder: string): Promise<Workspace> {
  const dir = resolve(folder);
  const settings = await readSettings(dir);
  if (settings.database) return openOnServer(dir, settings, settings.database);
  await inspectWorkspace(dir, async (db, version) => {
    await probeSqlite(db, databaseFile(dir));
    if (version === MIGRATIONS.length) await requireTables({ db, dialect: sqlite });
  });
  let close = async () => {};
  try {
    const unlock = lock(dir);
    close = async () => unlock();
    const connections = openSqlite(databaseFile(dir));
    close = () => disconnect(connections).finally(unlock);
    await bringUpToDate(dir, connections, await readTally(connections.writer, 'schema'));
    return { ...connections, dir, settings, fingerprint: await fingerprintOf(dir), close };
  } catch (error) {
    await close();
    throw openingError(dir, error);
  }
}
