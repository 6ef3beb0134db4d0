import { type BinaryOperationNode, OperatorNode, PrimitiveValueListNode, sql, ValueListNode } from 'kysely';
import type { ColumnType, ColumnTypes } from './dialect.ts';

export const typeOf = (types: ColumnTypes, column: string) => types[column]?.replace('?', '') as ColumnType;

export const namesOf = (columns: readonly string[]) => sql.join(columns.map((column) => sql.id(column)));

export const jsonPath = (path: readonly string[]) => sql.lit(['$', ...path].join('.'));

const pairs = (columns: readonly string[], table: string[]) =>
  columns.map((column) => sql`${sql.id(...table, column)} = ${sql.id('given', column)}`);

export const assignGiven = (columns: readonly string[]) => sql.join(pairs(columns, []));
export const matchGiven = (table: string, keys: readonly string[]) => sql.join(pairs(keys, [table]), sql` and `);

/** Only SQLite takes `in ()`. Gives what to write for it, or undefined for any other comparison. */
export function emptyListTest({ operator, rightOperand: list }: BinaryOperationNode): string | undefined {
  if (!(PrimitiveValueListNode.is(list) || ValueListNode.is(list)) || list.values.length > 0) return undefined;
  return OperatorNode.is(operator) && operator.operator === 'not in' ? '1 = 1' : '1 = 0';
}
