import type { Session } from './bulk.ts';
import { parseAddress } from './dialects/address.ts';
import { type Connections, DatabaseAway } from './dialects/dialect.ts';
import { connect, disconnect } from './dialects/servers.ts';
import { TABLES } from './migrations/001-tables.ts';
import { applyMigrations, MIGRATIONS, readTally, tableNames } from './migrations/migrate.ts';
import { messageOf, WorkspaceError } from './workspace-error.ts';

/** Runs `work` on connections of its own. */
export async function withServer<T>(url: string, work: (connections: Connections) => Promise<T>): Promise<T> {
  const connections = await connect(url);
  try {
    return await work(connections);
  } catch (error) {
    throw error instanceof DatabaseAway ? new WorkspaceError('unreachable', parseAddress(url).url, error) : error;
  } finally {
    await disconnect(connections);
  }
}

export async function requireNoWorkspace(url: string, { writer: db, dialect }: Connections): Promise<void> {
  const present = await tableNames({ db, dialect });
  if (Object.keys(TABLES).some((name) => present.has(name))) throw new WorkspaceError('database-in-use', url);
}

/** Makes the tables and lets `fill` write to them, all or nothing. */
export function createOnServer(url: string, fill: (session: Session) => Promise<void>): Promise<void> {
  return withServer(url, async (connections) => {
    const { writer, dialect } = connections;
    try {
      await requireNoWorkspace(url, connections);
      for (const statement of dialect.prepare) await statement.execute(writer);
      await writer.transaction().execute(async (db) => {
        await applyMigrations({ db, dialect }, 0);
        await fill({ db, dialect });
      });
    } catch (error) {
      if (error instanceof DatabaseAway || error instanceof WorkspaceError) throw error;
      throw new WorkspaceError('database-refused', url, messageOf(error));
    }
  });
}

/** Throws `WorkspaceError` for a database with no workspace, or a newer one. */
export async function versionOnServer(dir: string, url: string, { writer: db, dialect }: Connections): Promise<number> {
  if (!(await tableNames({ db, dialect })).has('T_Tally')) throw new WorkspaceError('database-empty', url);
  const version = await readTally(db, 'schema');
  if (version > MIGRATIONS.length) throw new WorkspaceError('newer', dir);
  return version;
}
