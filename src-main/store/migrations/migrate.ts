import type { Session } from '../bulk.ts';
import type { Db, TallyTable } from '../tables.ts';
import { createTables, TABLES } from './001-tables.ts';
import type { Migration } from './migration.ts';

/** A database's version is the number of these that it has had. */
export const MIGRATIONS: readonly Migration[] = [createTables];

export async function readTally(db: Db, name: TallyTable['name']): Promise<number> {
  return (await db.selectFrom('T_Tally').select('value').where('name', '=', name).executeTakeFirstOrThrow()).value;
}

export async function tableNames({ db, dialect }: Session): Promise<Set<string>> {
  return new Set((await dialect.tableNames.execute(db)).rows.map(({ name }) => name));
}

/** Throws unless a database of the latest version has all its tables. */
export async function requireTables(session: Session): Promise<void> {
  const present = await tableNames(session);
  const missing = Object.keys(TABLES).filter((name) => !present.has(name));
  if (missing.length > 0) throw new Error(`${missing.join(', ')} is missing`);
}

/** Only within a transaction. */
export async function applyMigrations({ db, dialect }: Session, from: number, to = MIGRATIONS.length): Promise<void> {
  for (const migration of MIGRATIONS.slice(from, to)) await migration(db, dialect);
  await db.updateTable('T_Tally').set({ value: to }).where('name', '=', 'schema').execute();
}
