import {
  type BinaryOperationNode,
  OperatorNode,
  PrimitiveValueListNode,
  type RawBuilder,
  sql,
  ValueListNode,
} from 'kysely';
import type { ColumnType, ColumnTypes } from './dialect.ts';

export const typeOf = (types: ColumnTypes, column: string) => types[column]?.replace('?', '') as ColumnType;

/** `rows` rows of parameters as the table `given`, with these columns. */
export function givenRows(columns: readonly string[], rows: number, cell: (column: string) => RawBuilder<unknown>) {
  const row = sql`(${sql.join(columns.map(cell))})`;
  const names = sql.join(columns.map((column) => sql.id(column)));
  return sql`(values ${sql.join(Array(rows).fill(row))}) as given (${names})`;
}

const pairs = (columns: readonly string[], table: string[]) =>
  columns.map((column) => sql`${sql.id(...table, column)} = ${sql.id('given', column)}`);

export const assignGiven = (columns: readonly string[]) => sql.join(pairs(columns, []));
export const matchGiven = (table: string, keys: readonly string[]) => sql.join(pairs(keys, [table]), sql` and `);

/** Only SQLite takes `in ()`. Gives what to write for it, or undefined for any other comparison. */
export function emptyListTest({ operator, rightOperand: list }: BinaryOperationNode): string | undefined {
  if (!(PrimitiveValueListNode.is(list) || ValueListNode.is(list)) || list.values.length > 0) return undefined;
  return OperatorNode.is(operator) && operator.operator === 'not in' ? '1 = 1' : '1 = 0';
}
