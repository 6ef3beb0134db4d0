import { type CreateTableBuilder, sql } from 'kysely';
import type { ColumnType, ColumnTypes, Dialect } from '../dialects/dialect.ts';
import type { Db } from '../tables.ts';

/** Never changed once released: a later change to the tables is a new migration. */
export type Migration = (db: Db, dialect: Dialect) => Promise<void>;

export interface TableDefinition {
  columns: ColumnTypes;
  key: string[];
  clustered?: boolean;
  /** Its rows are large, and most commands rewrite one without changing an indexed column. */
  rewritten?: boolean;
  appendOnly?: boolean;
  /** `where` is SQL that all three databases accept in a filtered index. */
  indexes?: Record<string, { on: string[]; where?: string; unique?: boolean }>;
}

export async function createTable(db: Db, dialect: Dialect, name: string, definition: TableDefinition): Promise<void> {
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const [column, type] of Object.entries(definition.columns)) {
    const dataType = sql.raw(dialect.types[type.replace('?', '') as ColumnType]);
    table = table.addColumn(column, dataType, (built) => (type.endsWith('?') ? built : built.notNull()));
  }
  await dialect.keyed(table, name, definition).execute();

  for (const [purpose, { on, where, unique }] of Object.entries(definition.indexes ?? {})) {
    let index = db.schema.createIndex(`${name}_${purpose}`).on(name).columns(on);
    if (unique) index = index.unique();
    await (where ? index.where(sql.raw<boolean>(where)) : index).execute();
  }
  if (definition.appendOnly) for (const statement of dialect.appendOnly(name)) await statement.execute(db);
}
