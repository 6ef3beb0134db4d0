import { existsSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
  sql,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Db, Tables } from '../tables.ts';
import type { Connections, Dialect, Rows } from './dialect.ts';
import { jsonPath, namesOf } from './given.ts';

const BUSY_TIMEOUT = 2_000;
/** A database up to this size is checked page by page on opening; a larger one only at the ends of each table. */
const FULL_CHECK_BYTES = 32 * 1024 * 1024;

const equalToNext = (columns: readonly string[]) => columns.map((column) => sql`${sql.id(column)} = ?`);

const jsonEach: Dialect['jsonMembers'] = (json, path, alias) =>
  sql`cross join json_each(${json}, ${jsonPath(path)}) as ${sql.id(alias)}`;

export const sqlite: Dialect = {
  name: 'SQLite',
  types: { id: 'text', name: 'text', text: 'text', int: 'integer', long: 'integer' },
  prepare: [],
  tableNames: sql`select name from sqlite_schema where type = 'table'`,
  keyed(table, name, { key, clustered }) {
    const keyed = table.addPrimaryKeyConstraint(`${name}_key`, key);
    return clustered ? keyed.modifyEnd(sql`without rowid`) : keyed;
  },
  appendOnly: (table) =>
    ['update', 'delete'].map(
      (verb) => sql`create trigger ${sql.id(`${table}_${verb}`)} before ${sql.raw(verb)} on ${sql.id(table)}
        begin select raise(abort, ${sql.lit(`${table} is only ever appended to`)}); end`,
    ),
  // One row's statement, run for each. A statement over many rows first copies every page that it changes, to undo itself.
  pack: (rows) => [{ count: 1, parameters: [rows] }],
  insertRows: (table, columns) =>
    sql`insert into ${sql.id(table)} (${namesOf(columns)}) values (${sql.join(columns.map(() => sql`?`))})`,
  updateRows: (table, keys, columns) => sql`update ${sql.id(table)} set ${sql.join(equalToNext(columns))}
    where ${sql.join(equalToNext(keys), sql` and `)}`,
  deleteRows: (table, keys) => sql`delete from ${sql.id(table)} where ${sql.join(equalToNext(keys), sql` and `)}`,
  readOnlyView: (name, select) => [sql`create view ${sql.id(name)} as ${select}`],
  jsonValue: (json, path) => sql`json_extract(${json}, ${jsonPath(path)})`,
  jsonMembers: jsonEach,
  jsonElements: jsonEach,
  jsonText(alias, column) {
    const [type, text] = [sql.id(alias, 'type'), sql`cast(${sql.id(alias, column)} as text)`];
    return column === 'key' ? text : sql`(case when ${type} in ('true', 'false') then ${type} else ${text} end)`;
  },
};

/** `run` also takes rows as `pack` lays them out. */
function prepare(database: Database.Database, text: string): SqliteStatement {
  const statement = database.prepare(text);
  return {
    reader: statement.reader,
    all: (parameters) => statement.all(parameters),
    iterate: (parameters) => statement.iterate(parameters),
    run(parameters) {
      if (!Array.isArray(parameters[0])) return statement.run(parameters);
      let changes = 0;
      for (const row of parameters[0] as Rows) changes += statement.run(...row).changes;
      return { changes, lastInsertRowid: 0 };
    },
  };
}

function withStatementCache(database: Database.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 2_000,
    memoMethod: (text) => prepare(database, text),
  });
  return {
    prepare: (text) => statements.memo(text),
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
  };
}

const BEGIN_IMMEDIATE = CompiledQuery.raw('begin immediate');

class WriterDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(BEGIN_IMMEDIATE);
  }
}

function wrap(database: Database.Database, Driver = SqliteDriver): Db {
  const config = { database: withStatementCache(database) };
  const dialect = Object.assign(new SqliteDialect(config), { createDriver: () => new Driver(config) });
  return new Kysely<Tables>({ dialect });
}

/** Kysely closes only a connection that has been used. */
export async function closeDb(db: Db): Promise<void> {
  await db.connection().execute(async () => {});
  await db.destroy();
}

export function openSqliteReader(file: string): Db {
  return wrap(new Database(file, { readonly: true, fileMustExist: true, timeout: BUSY_TIMEOUT }));
}

export function openSqlite(file: string): Connections {
  const database = new Database(file, { timeout: BUSY_TIMEOUT });
  // Takes effect only in a new database. Under load, a batch writes a third fewer pages than with the default size.
  database.pragma('page_size = 8192');
  database.pragma('journal_mode = wal');
  // The default in WAL mode can lose answered commands on power loss; on macOS so can a plain fsync.
  database.pragma('synchronous = full');
  database.pragma('fullfsync = on');
  database.pragma('cache_size = -65536');
  database.pragma('temp_store = memory');
  // A page that many batches rewrite is copied to the database once for each checkpoint.
  database.pragma('wal_autocheckpoint = 4000');
  database.pragma('journal_size_limit = 67108864');
  return {
    dialect: sqlite,
    writer: wrap(database, WriterDriver),
    reader: openSqliteReader(file),
  };
}

/**
 * Reads a database without changing its files. A read-only connection would leave a new WAL file behind, and any other
 * would fold an existing one into the database on closing.
 */
export async function inspectSqlite<T>(file: string, look: (db: Db) => Promise<T>): Promise<T> {
  const readonly = existsSync(`${file}-wal`);
  const db = wrap(new Database(file, { readonly, fileMustExist: true, timeout: BUSY_TIMEOUT }));
  try {
    return await look(db);
  } finally {
    await closeDb(db);
  }
}

export async function sqliteDamage(db: Db, check: 'quick_check' | 'integrity_check'): Promise<string[]> {
  const { rows } = await sql<Record<string, string>>`pragma ${sql.raw(check)}(20)`.execute(db);
  return rows.flatMap((row) => Object.values(row)).filter((finding) => finding !== 'ok');
}

/** Throws what is wrong, in a time that does not grow with a large database. */
export async function probeSqlite(db: Db, file: string): Promise<void> {
  if (statSync(file).size <= FULL_CHECK_BYTES) {
    const [damage] = await sqliteDamage(db, 'quick_check');
    if (damage) throw new Error(damage);
    return;
  }
  const { rows } = await sql<{ name: string; wr: number }>`select name, wr from pragma_table_list
    where schema = 'main' and type = 'table'`.execute(db);
  for (const { name, wr: clustered } of rows) {
    for (const end of ['asc', 'desc']) {
      await sql`select * from ${sql.id(name)} order by ${sql.raw(`${clustered ? 1 : 'rowid'} ${end}`)} limit 1`.execute(
        db,
      );
    }
  }
}

/** Takes a lock that the operating system drops when the process dies. Undefined if it is held already. */
export function lockFile(file: string): (() => void) | undefined {
  const database = new Database(file, { timeout: 0 });
  try {
    database.pragma('journal_mode = memory');
    database.exec('begin exclusive');
    return () => database.close();
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
