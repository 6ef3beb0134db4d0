import { type Compilable, type CompiledQuery, type RawBuilder, sql } from 'kysely';
import type { Dialect } from './dialects/dialect.ts';
import { TABLES } from './migrations/001-tables.ts';
import type { Db, TableName, Tables } from './tables.ts';

/** A connection or transaction, with what its kind of database needs. */
export interface Session {
  db: Db;
  dialect: Dialect;
  /** Where several engines share the database: the one that is to run the rows that this session queues. */
  engine?: string;
}

const MAX_ROWS = 256;

type Column<Name extends TableName> = keyof Tables[Name] & string;
type Values<Name extends TableName, Columns extends readonly Column<Name>[]> = {
  [Index in keyof Columns]: Tables[Name][Columns[Index]];
};

/**
 * A statement over any number of rows of `width` parameters. Compiling a query costs more than running it, so the text
 * is compiled once for each number of rows, and only the parameters change.
 */
export function bulk<Row extends readonly unknown[], Result = never>(
  width: number,
  build: (session: Session, rows: number) => Compilable<Result> | RawBuilder<Result>,
): (session: Session, rows: readonly Row[]) => Promise<Result[]> {
  const compiled = new Map<Dialect, CompiledQuery<Result>[]>();
  return async (session, rows) => {
    const { db, dialect } = session;
    const byCount = compiled.get(dialect) ?? [];
    compiled.set(dialect, byCount);
    const most = Math.min(MAX_ROWS, Math.floor(dialect.maxParameters / width));
    const results: Result[] = [];
    for (let from = 0; from < rows.length; from += most) {
      const count = Math.min(most, rows.length - from);
      byCount[count] ??= build(session, count).compile(db);
      const { sql, query, queryId } = byCount[count];
      const parameters: unknown[] = [];
      for (let index = from; index < from + count; index++)
        for (const value of rows[index] as Row) parameters.push(value);
      const answer = await db.executeQuery<Result>({ sql, query, queryId, parameters });
      for (const row of answer.rows) results.push(row);
    }
    return results;
  };
}

export function bulkInsert<Name extends TableName, const Columns extends readonly Column<Name>[]>(
  table: Name,
  columns: Columns,
) {
  const row = sql`(${sql.join(columns.map(() => 0))})`;
  const names = sql.join(columns.map((column) => sql.id(column)));
  return bulk<Values<Name, Columns>>(
    columns.length,
    (_, rows) => sql`insert into ${sql.id(table)} (${names}) values ${sql.join(Array(rows).fill(row))}`,
  );
}

/** Each row is its keys, then the new values. */
export function bulkUpdate<
  Name extends TableName,
  const Keys extends readonly Column<Name>[],
  const Columns extends readonly Column<Name>[],
>(table: Name, keys: Keys, columns: Columns) {
  return bulk<Values<Name, readonly [...Keys, ...Columns]>>(
    keys.length + columns.length,
    ({ dialect }, rows) =>
      dialect.updateRows(table, keys, columns, rows, TABLES[table]?.columns ?? {}) as RawBuilder<never>,
  );
}

export function bulkDelete<Name extends TableName, const Keys extends readonly Column<Name>[]>(
  table: Name,
  keys: Keys,
) {
  return bulk<Values<Name, Keys>>(
    keys.length,
    ({ dialect }, rows) => dialect.deleteRows(table, keys, rows, TABLES[table]?.columns ?? {}) as RawBuilder<never>,
  );
}

/** A query whose only parameters are one list of keys. */
export function bulkSelect<Key extends string | number, Result>(build: (db: Db, keys: Key[]) => Compilable<Result>) {
  const select = bulk<[Key], Result>(1, ({ db }, rows) => build(db, Array(rows).fill(0)));
  return (session: Session, keys: readonly Key[]) =>
    select(
      session,
      keys.map((key) => [key]),
    );
}

export type RowOf<Statement> = Statement extends (session: Session, rows: readonly (infer Row)[]) => unknown
  ? Row
  : never;
