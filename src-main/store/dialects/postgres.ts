import { type BinaryOperationNode, type OperatorNode, PostgresQueryCompiler, type RawBuilder, sql } from 'kysely';
import type { ColumnTypes, Dialect } from './dialect.ts';
import { assignGiven, emptyListTest, matchGiven, namesOf, typeOf } from './given.ts';

const CASTS = { id: 'text', name: 'text', text: 'text', int: 'integer', long: 'bigint' };

function given(columns: readonly string[], types: ColumnTypes) {
  const arrays = columns.map((column) => sql`${0}::text[]::${sql.raw(CASTS[typeOf(types, column)])}[]`);
  return sql`unnest(${sql.join(arrays)}) as given (${namesOf(columns)})`;
}

/** PostgreSQL refuses to read JSON that escapes a NUL or half a surrogate pair. */
const UNREADABLE = String.raw`(?<!\\)((?:\\\\)*)\\u(0000|d[89a-f]..)`;

const member = (json: RawBuilder<unknown>, path: readonly string[]) =>
  sql`regexp_replace(${json}, ${sql.lit(UNREADABLE)}, ${sql.lit(String.raw`\1\\ufffd`)}, 'g')::jsonb
    #>> ${sql.lit(`{${path}}`)}`;

export const postgres: Dialect = {
  name: 'PostgreSQL',
  types: { ...CASTS, id: 'text collate "C"', name: 'text collate "C"' },
  prepare: [],
  tableNames: sql`select tablename as name from pg_tables where schemaname = current_schema()`,
  keyed(table, name, { key, rewritten }) {
    const keyed = table.addPrimaryKeyConstraint(`${name}_key`, key);
    // A row's new version needs no index entries if there is room for it on the same page.
    return rewritten ? keyed.modifyEnd(sql`with (fillfactor = 70)`) : keyed;
  },
  appendOnly: (table) => [
    sql`create function ${sql.id(`${table}_refuse`)}() returns trigger language plpgsql as
      $$ begin raise exception ${sql.lit(`${table} is only ever appended to`)}; end $$`,
    sql`create trigger ${sql.id(`${table}_appended`)} before update or delete or truncate on ${sql.id(table)}
      execute function ${sql.id(`${table}_refuse`)}()`,
  ],
  // With an array for each column, one prepared statement serves any number of rows.
  pack: (rows) => [{ count: 1, parameters: (rows[0] ?? []).map((_, column) => rows.map((row) => row[column])) }],
  insertRows: (table, columns, _, types) =>
    sql`insert into ${sql.id(table)} (${namesOf(columns)}) select * from ${given(columns, types)}`,
  updateRows: (table, keys, columns, _, types) => sql`update ${sql.id(table)} set ${assignGiven(columns)}
    from ${given([...columns, ...keys], types)} where ${matchGiven(table, keys)}`,
  deleteRows: (table, keys, _, types) =>
    sql`delete from ${sql.id(table)} using ${given(keys, types)} where ${matchGiven(table, keys)}`,
  // A view with a `with` clause is not one that PostgreSQL writes through.
  readOnlyView: (name, select) => [sql`create view ${sql.id(name)} as with shown as (${select}) select * from shown`],
  jsonValue: (json, path, type) => sql`(${member(json, path)})::${sql.raw(CASTS[type])}`,
  jsonMembers: (json, path, alias) =>
    sql`cross join lateral jsonb_each_text((${member(json, path)})::jsonb) as ${sql.id(alias)}`,
  jsonElements: (json, path, alias) =>
    sql`cross join lateral jsonb_array_elements_text((${member(json, path)})::jsonb) as ${sql.id(alias)} ("value")`,
  jsonText: (alias, column) => sql`${sql.id(alias, column)}`,
};

export class PostgresCompiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const test = emptyListTest(node);
    if (test) this.append(test);
    else super.visitBinaryOperation(node);
  }

  protected override visitOperator({ operator }: OperatorNode): void {
    this.append(operator.replace(/\blike$/, 'ilike'));
  }
}
