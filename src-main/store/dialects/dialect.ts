import { type CreateTableBuilder, createQueryId, type RawBuilder } from 'kysely';
import type { Db } from '../tables.ts';

/** `id` and `name` are compared byte for byte; `long` holds an instant or a sequence number. */
export type ColumnType = 'id' | 'name' | 'text' | 'int' | 'long';

/** A type followed by `?` may be null. */
export type ColumnTypes = Record<string, ColumnType | `${ColumnType}?`>;

type Sql = RawBuilder<unknown>;
type Table = CreateTableBuilder<string, string>;
type Names = readonly string[];

/** The most rows or keys that a statement's text is written for. */
export const MOST_ROWS = 256;

export type Rows = readonly (readonly unknown[])[];

/** The parameters of one statement, and the number of rows that its text must be written for. */
export interface Pack {
  count: number;
  parameters: unknown[];
}

/** Marks a statement whose result nobody reads. In a transaction, its failure may be thrown by a later statement. */
export const UNREAD = createQueryId();

/** A database server cannot be reached, or cannot work now. The statement that met this is not at fault. */
export class DatabaseAway extends Error {
  override readonly name = 'DatabaseAway';
}

/** All that the store's SQL needs to know about one kind of database. */
export interface Dialect {
  name: string;
  types: Record<ColumnType, string>;
  /** Statements to run, outside any transaction, before the first table is made. */
  prepare: Sql[];
  tableNames: RawBuilder<{ name: string }>;
  /** Gives a table its primary key. `clustered` asks that a table of small rows be kept in that order. */
  keyed(
    table: Table,
    name: string,
    definition: { key: string[]; columns: ColumnTypes; clustered?: boolean; rewritten?: boolean },
  ): Table;
  /** Statements after which the database refuses to change or delete the table's rows. */
  appendOnly(table: string): RawBuilder<unknown>[];
  /** Lays rows out for the three statements below, in the way that this database takes them fastest. */
  pack(rows: Rows): Pack[];
  insertRows(table: string, columns: Names, count: number, types: ColumnTypes): Sql;
  /** Each row is the columns, then the keys. */
  updateRows(table: string, keys: Names, columns: Names, count: number, types: ColumnTypes): Sql;
  deleteRows(table: string, keys: Names, count: number, types: ColumnTypes): Sql;
  readOnlyView(name: string, select: Sql): Sql[];
  /** The string or number at a path in JSON text. */
  jsonValue(json: Sql, path: Names, type: ColumnType): Sql;
  /** Joins a row, with a `key` and a `value`, for each member of the object at a path. */
  jsonMembers(json: Sql, path: Names, alias: string): Sql;
  /** Joins a row, with a `value`, for each element of the array at a path. */
  jsonElements(json: Sql, path: Names, alias: string): Sql;
  /** A column of such a row: a string as it is, null as null, and anything else as JSON. */
  jsonText(alias: string, column: 'key' | 'value'): Sql;
}

/** An open database. */
export interface Connections {
  dialect: Dialect;
  /** Its transactions are on disk once committed. In SQLite they hold the write lock from their beginning. */
  writer: Db;
  /** Sees only what is committed. Its transactions see one moment. */
  reader: Db;
}
