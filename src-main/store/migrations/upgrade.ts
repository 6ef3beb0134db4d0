import { rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { sql } from 'kysely';
import { copyTables, type TableShape } from '../copy.ts';
import type { Connections } from '../dialects/dialect.ts';
import { closeDb, openSqlite, sqlite } from '../dialects/sqlite.ts';
import { syncFolder } from '../durable.ts';
import type { Db } from '../tables.ts';
import { messageOf } from '../workspace-error.ts';
import { applyMigrations, MIGRATIONS, readTally } from './migrate.ts';

/** The backup gets its name only once it is whole and on disk. */
async function backUp(file: string, version: number, write: (partial: string) => Promise<unknown>): Promise<void> {
  const [partial, backup] = [`${file}.v${version}.partial`, `${file}.v${version}.bak`];
  const clear = () => Promise.all(['', '-journal', '-wal', '-shm'].map((end) => rm(partial + end, { force: true })));
  try {
    await clear();
    await write(partial);
    await rename(partial, backup);
    await syncFolder(dirname(file));
  } catch (error) {
    await clear().catch(() => {});
    throw new Error(`its backup ${backup} cannot be written: ${messageOf(error)}`, { cause: error });
  }
}

async function shapesIn(db: Db): Promise<Record<string, TableShape>> {
  const { rows } = await sql<{ owner: string; name: string; pk: number }>`select t.name as owner, c.name, c.pk
    from sqlite_schema t, pragma_table_info(t.name) c where t.type = 'table' order by c.pk`.execute(db);
  const shapes = [...Map.groupBy(rows, ({ owner }) => owner)].map(([table, columns]) => [
    table,
    { columns: columns.map(({ name }) => name), key: columns.filter(({ pk }) => pk > 0).map(({ name }) => name) },
  ]);
  return Object.fromEntries(shapes);
}

/** A server's rows as a SQLite database of the same version, which that version of the product can open or move back. */
async function copyFromServer(server: Db, version: number, file: string): Promise<void> {
  const { writer, reader } = openSqlite(file);
  await closeDb(reader);
  try {
    await writer.transaction().execute(async (db) => {
      await applyMigrations({ db, dialect: sqlite }, 0, version);
      // The server ends a transaction that stands idle, as this one would while the copy is read back.
      await copyTables(server, { db, dialect: sqlite }, () => readTally(server, 'schema'), await shapesIn(db));
    });
    // Closing would do this too, but would not say if it failed.
    await sql`pragma journal_mode = delete`.execute(writer);
  } finally {
    await closeDb(writer);
  }
}

/**
 * Brings a database of an older version up to date, all or nothing, once it has been copied to `FILE.vN.bak`.
 * In SQLite the caller holds the workspace's lock.
 */
export async function upgrade({ writer, dialect }: Connections, file: string): Promise<void> {
  if (dialect === sqlite) {
    const version = await readTally(writer, 'schema');
    await backUp(file, version, (partial) => sql`vacuum into ${partial}`.execute(writer));
    return writer.transaction().execute((db) => applyMigrations({ db, dialect }, version));
  }
  await writer.transaction().execute(async (db) => {
    // Taking the engines' turn keeps them all from writing, and tells each afterwards that something has changed.
    const turn = db.updateTable('T_Tally').where('name', '=', 'turn');
    await turn.set((row) => ({ value: row('value', '+', 1) })).execute();
    const version = await readTally(db, 'schema');
    if (version >= MIGRATIONS.length) return;
    await backUp(file, version, (partial) => copyFromServer(db, version, partial));
    await applyMigrations({ db, dialect }, version);
  });
}
