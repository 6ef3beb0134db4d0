import type { Compilable, CompiledQuery, RawBuilder } from 'kysely';
import { type Dialect, MOST_ROWS, type Pack, UNREAD } from './dialects/dialect.ts';
import { TABLES } from './migrations/001-tables.ts';
import type { Db, TableName, Tables } from './tables.ts';

/** A connection or transaction, with what its kind of database needs. */
export interface Session {
  db: Db;
  dialect: Dialect;
  /** Where several engines share the database: the one that is to run the rows that this session queues. */
  engine?: string;
}

type Column<Name extends TableName> = keyof Tables[Name] & string;
type Values<Name extends TableName, Columns extends readonly Column<Name>[]> = {
  [Index in keyof Columns]: Tables[Name][Columns[Index]];
};

type Build<Result> = (session: Session, count: number) => Compilable<Result> | RawBuilder<Result>;

/** Compiling a query costs more than running it, so the text is compiled once, and only the parameters change. */
function compiledOnce<Result>(build: Build<Result>, queryId?: CompiledQuery['queryId']) {
  const compiled = new Map<Dialect, CompiledQuery<Result>[]>();
  return (session: Session, { count, parameters }: Pack) => {
    const byCount = compiled.get(session.dialect) ?? [];
    compiled.set(session.dialect, byCount);
    byCount[count] ??= build(session, count).compile(session.db);
    const { sql, query, queryId: own } = byCount[count];
    return session.db.executeQuery<Result>({ sql, query, queryId: queryId ?? own, parameters });
  };
}

/** A write with a fixed text, whose result is of no interest. */
export function fixedWrite<Parameters extends unknown[]>(build: (db: Db) => Compilable<unknown>) {
  const run = compiledOnce(({ db }) => build(db), UNREAD);
  return (session: Session, ...parameters: Parameters): Promise<unknown> => run(session, { count: 1, parameters });
}

/** One of the dialect's statements over any number of rows. */
export function bulkWrite<Row extends readonly unknown[]>(
  build: (dialect: Dialect, count: number) => RawBuilder<unknown>,
) {
  const run = compiledOnce(({ dialect }, count) => build(dialect, count), UNREAD);
  return async (session: Session, rows: readonly Row[]): Promise<void> => {
    if (rows.length > 0) for (const pack of session.dialect.pack(rows)) await run(session, pack);
  };
}

const typesOf = (table: TableName) => TABLES[table]?.columns ?? {};

export function bulkInsert<Name extends TableName, const Columns extends readonly Column<Name>[]>(
  table: Name,
  columns: Columns,
) {
  return bulkWrite<Values<Name, Columns>>((dialect, count) =>
    dialect.insertRows(table, columns, count, typesOf(table)),
  );
}

/** Each row is the new values, then its keys. */
export function bulkUpdate<
  Name extends TableName,
  const Columns extends readonly Column<Name>[],
  const Keys extends readonly Column<Name>[],
>(table: Name, columns: Columns, keys: Keys) {
  return bulkWrite<Values<Name, readonly [...Columns, ...Keys]>>((dialect, count) =>
    dialect.updateRows(table, keys, columns, count, typesOf(table)),
  );
}

export function bulkDelete<Name extends TableName, const Keys extends readonly Column<Name>[]>(
  table: Name,
  keys: Keys,
) {
  return bulkWrite<Values<Name, Keys>>((dialect, count) => dialect.deleteRows(table, keys, count, typesOf(table)));
}

/** A query whose only parameters are one list of keys. */
export function bulkSelect<Key extends string | number, Result>(build: (db: Db, keys: Key[]) => Compilable<Result>) {
  const run = compiledOnce(({ db }, count) => build(db, Array(count).fill(0)));
  return async (session: Session, keys: readonly Key[]): Promise<Result[]> => {
    const results: Result[] = [];
    for (let from = 0; from < keys.length; from += MOST_ROWS) {
      const parameters = keys.slice(from, from + MOST_ROWS);
      for (const row of (await run(session, { count: parameters.length, parameters })).rows) results.push(row);
    }
    return results;
  };
}

export type RowOf<Statement> = Statement extends (session: Session, rows: readonly (infer Row)[]) => unknown
  ? Row
  : never;
