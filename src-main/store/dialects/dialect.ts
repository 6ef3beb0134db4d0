import type { CreateTableBuilder, RawBuilder } from 'kysely';
import type { Db } from '../tables.ts';

/** `id` and `name` are compared byte for byte; `long` holds an instant or a sequence number. */
export type ColumnType = 'id' | 'name' | 'text' | 'int' | 'long';

/** All that the store's SQL needs to know about one kind of database. */
export interface Dialect {
  types: Record<ColumnType, string>;
  maxParameters: number;
  /** Keeps a table of small rows in the order of its primary key. */
  clustered(table: CreateTableBuilder<string, string>): CreateTableBuilder<string, string>;
  /** Statements after which the database refuses to change or delete the table's rows. */
  appendOnly(table: string): RawBuilder<unknown>[];
  /** Takes, for each of `rows` rows, the keys and then the columns as parameters. */
  updateRows(table: string, keys: readonly string[], columns: readonly string[], rows: number): RawBuilder<unknown>;
  /** Takes the keys of each of `rows` rows as parameters. */
  deleteRows(table: string, keys: readonly string[], rows: number): RawBuilder<unknown>;
}

/** An open database. */
export interface Connections {
  dialect: Dialect;
  /** Its transactions hold the write lock from their beginning, and are on disk once committed. */
  writer: Db;
  /** Sees only what is committed. Its transactions see one moment. */
  reader: Db;
  /** Keeps a copy of the whole database, before a migration. */
  backUp(label: string): Promise<void>;
}
