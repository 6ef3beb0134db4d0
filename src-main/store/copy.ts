import { hash } from 'node:crypto';
import { type Kysely, sql } from 'kysely';
import { bulkInsert, type Session } from './bulk.ts';
import { TABLES } from './migrations/001-tables.ts';
import type { Db, TableName } from './tables.ts';

const AT_ONCE = 500;

type Row = unknown[];

export interface TableShape {
  columns: string[];
  key: string[];
}

const LATEST: Record<string, TableShape> = Object.fromEntries(
  Object.entries(TABLES).map(([table, { columns, key }]) => [table, { columns: Object.keys(columns), key }]),
);

async function* pagesOf(db: Db, table: string, { columns: names, key }: TableShape): AsyncGenerator<Row[]> {
  const all = key.reduce(
    (query, column) => query.orderBy(column),
    (db as unknown as Kysely<Record<string, Record<string, unknown>>>).selectFrom(table).select(names).limit(AT_ONCE),
  );
  for (let query = all; ; ) {
    const rows = await query.execute();
    yield rows.map((row) => names.map((name) => row[name]));
    const last = rows[AT_ONCE - 1];
    if (!last) return;
    const after = key.reduceRight(
      (rest, column) =>
        sql<boolean>`${sql.id(column)} >= ${last[column]} and (${sql.id(column)} > ${last[column]} or ${rest})`,
      sql<boolean>`1 = 0`,
    );
    query = all.where(after);
  }
}

/** The same for the same rows in any order. */
const digestOf = (rows: Row[]) => rows.reduce((sum, row) => sum + BigInt(`0x${hash('sha1', JSON.stringify(row))}`), 0n);

/**
 * Replaces a new database's rows with another's, then reads each table back and compares it.
 * `progress` counts each row twice.
 */
export async function copyTables(
  from: Db,
  to: Session,
  progress: (done: number, total: number) => unknown,
  shapes = LATEST,
) {
  const tables = Object.entries(shapes) as [TableName, TableShape][];
  let [done, total] = [0, 0];
  for (const [table] of tables) {
    total +=
      2 * (await from.selectFrom(table).select(from.fn.countAll<number>().as('rows')).executeTakeFirstOrThrow()).rows;
  }
  await to.db.deleteFrom('T_Tally').execute();
  for (const [table, shape] of tables) {
    const insert = bulkInsert(table, shape.columns as never[]);
    let difference = 0n;
    for await (const rows of pagesOf(from, table, shape)) {
      await insert(to, rows as never[]);
      difference += digestOf(rows);
      done += rows.length;
      await progress(done, total);
    }
    for await (const rows of pagesOf(to.db, table, shape)) {
      difference -= digestOf(rows);
      done += rows.length;
      await progress(done, total);
    }
    if (difference !== 0n) throw new Error(`the copy of ${table} differs from the original`);
  }
}
