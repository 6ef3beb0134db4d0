import {
  type BinaryOperationNode,
  type CommonTableExpressionNode,
  MssqlQueryCompiler,
  type OperatorNode,
  type PrimitiveValueListNode,
  type RawBuilder,
  type SelectModifierNode,
  type SelectQueryNode,
  sql,
  ValueNode,
} from 'kysely';
import { type ColumnType, type ColumnTypes, type Dialect, MOST_ROWS } from './dialect.ts';
import { assignGiven, emptyListTest, jsonPath, matchGiven, namesOf, typeOf } from './given.ts';

const BINARY = 'collate Latin1_General_100_BIN2';
const CASELESS = 'collate Latin1_General_100_CI_AS';
/** Of the server's 2,100, `sp_executesql` takes two. */
const MAX_PARAMETERS = 2_098;
const CLUSTERED_KEY_BYTES = 900;
const BYTES = { id: 256, name: 900, text: Number.POSITIVE_INFINITY, int: 4, long: 8 };
const CASTS: Record<ColumnType, string> = {
  id: `nvarchar(${BYTES.id / 2})`,
  name: `nvarchar(${BYTES.name / 2})`,
  text: 'nvarchar(max)',
  int: 'int',
  long: 'bigint',
};
/** A longer list goes as one JSON parameter, so that no list can use up a statement's parameters. */
const LONGEST_LIST = 256;

const isString = (type: ColumnType) => type !== 'int' && type !== 'long';

const valuesOf = (cells: unknown[], count: number) =>
  sql`values ${sql.join(Array(count).fill(sql`(${sql.join(cells)})`))}`;

/** The driver sends null as a string, and strings in the database's own collation. */
function given(columns: readonly string[], count: number, types: ColumnTypes) {
  const cells = columns.map((column) => {
    const type = typeOf(types, column);
    return isString(type) ? sql`${0} ${sql.raw(BINARY)}` : sql`cast(${0} as ${sql.raw(CASTS[type])})`;
  });
  return sql`(${valuesOf(cells, count)}) as given (${namesOf(columns)})`;
}

const refusal = (table: string, verbs: string, message: string) =>
  sql`create trigger ${sql.id(`${table}_refuse`)} on ${sql.id(table)} instead of ${sql.raw(verbs)}
    as throw 50000, ${sql.lit(message)}, 1`;

const jsonEach = (json: RawBuilder<unknown>, path: readonly string[], alias: string) =>
  sql`cross apply openjson(${json}, ${jsonPath(path)}) as ${sql.id(alias)}`;

export const sqlServer: Dialect = {
  name: 'SQL Server',
  types: { ...CASTS, id: `${CASTS.id} ${BINARY}`, name: `${CASTS.name} ${BINARY}`, text: `${CASTS.text} ${BINARY}` },
  // It cannot be changed within a transaction.
  prepare: [
    sql`if exists (select 1 from sys.databases where name = db_name() and snapshot_isolation_state = 0)
      alter database current set allow_snapshot_isolation on`,
  ],
  tableNames: sql`select name from sys.tables where schema_id = schema_id()`,
  keyed(table, name, { key, columns }) {
    const bytes = key.reduce((total, column) => total + BYTES[typeOf(columns, column)], 0);
    const kind = sql.raw(bytes <= CLUSTERED_KEY_BYTES ? 'clustered' : 'nonclustered');
    return table.modifyEnd(sql`; alter table ${sql.id(name)}
      add constraint ${sql.id(`${name}_key`)} primary key ${kind} (${namesOf(key)})`);
  },
  appendOnly: (table) => [refusal(table, 'update, delete', `${table} is only ever appended to`)],
  pack(rows) {
    const most = Math.min(MOST_ROWS, Math.floor(MAX_PARAMETERS / (rows[0]?.length ?? 1)));
    return Array.from({ length: Math.ceil(rows.length / most) }, (_, index) => {
      const some = rows.slice(index * most, (index + 1) * most);
      return { count: some.length, parameters: some.flat() };
    });
  },
  insertRows: (table, columns, count) =>
    sql`insert into ${sql.id(table)} (${namesOf(columns)}) ${valuesOf([...columns], count)}`,
  updateRows: (table, keys, columns, count, types) => sql`update ${sql.id(table)} set ${assignGiven(columns)}
    from ${sql.id(table)} join ${given([...columns, ...keys], count, types)} on ${matchGiven(table, keys)}`,
  deleteRows: (table, keys, count, types) => sql`delete ${sql.id(table)}
    from ${sql.id(table)} join ${given(keys, count, types)} on ${matchGiven(table, keys)}`,
  readOnlyView: (name, select) => [
    sql`create view ${sql.id(name)} as ${select}`,
    refusal(name, 'insert, update, delete', `${name} is a view, and cannot be written`),
  ],
  // `json_value` gives null for more than 4,000 characters.
  jsonValue: (json, path, type) => sql`(select "found" ${sql.raw(isString(type) ? BINARY : '')} from openjson(${json})
    with ("found" ${sql.raw(CASTS[isString(type) ? 'text' : type])} ${jsonPath(path)}))`,
  jsonMembers: jsonEach,
  jsonElements: jsonEach,
  jsonText: (alias, column) => sql`(${sql.id(alias, column)} ${sql.raw(BINARY)})`,
};

/** Writes in T-SQL what Kysely leaves as it is. */
export class SqlServerCompiler extends MssqlQueryCompiler {
  protected override visitSelectQuery({ limit, ...node }: SelectQueryNode): void {
    if (!limit) {
      super.visitSelectQuery(node);
      return;
    }
    if (!ValueNode.is(limit.limit)) throw new Error('A limit must be a number');
    const top = { kind: 'TopNode', expression: Number(limit.limit.value) } as const;
    const fetch = { kind: 'FetchNode', rowCount: limit.limit, modifier: 'only' } as const;
    super.visitSelectQuery(node.offset ? { ...node, fetch } : { ...node, top });
  }

  /** A locking read is a table hint here, so `for update` is written where its table is. */
  protected override visitFrom(node: Parameters<MssqlQueryCompiler['visitFrom']>[0]): void {
    super.visitFrom(node);
    const { endModifiers } = this.parentNode as SelectQueryNode;
    if (endModifiers?.some(({ modifier }) => modifier === 'ForUpdate')) this.append(' with (updlock, rowlock)');
  }

  protected override visitSelectModifier(node: SelectModifierNode): void {
    if (node.modifier !== 'ForUpdate') super.visitSelectModifier(node);
  }

  protected override visitCommonTableExpression(node: CommonTableExpressionNode): void {
    super.visitCommonTableExpression({ ...node, materialized: undefined });
  }

  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const test = emptyListTest(node);
    if (test) this.append(test);
    else super.visitBinaryOperation(node);
  }

  protected override visitOperator({ operator }: OperatorNode): void {
    this.append(operator.endsWith('like') ? `${CASELESS} ${operator}` : operator);
  }

  protected override visitPrimitiveValueList(node: PrimitiveValueListNode): void {
    if (node.values.length <= LONGEST_LIST || this.parentNode?.kind !== 'BinaryOperationNode') {
      super.visitPrimitiveValueList(node);
      return;
    }
    const value = typeof node.values[0] === 'string' ? `"value" ${BINARY}` : 'cast("value" as bigint)';
    this.append(`(select ${value} from openjson(`);
    this.appendValue(JSON.stringify(node.values));
    this.append('))');
  }

  /** Without the prefix a literal is in the server's code page, which may have no Chinese. */
  protected override appendStringLiteral(value: string): void {
    this.append('N');
    super.appendStringLiteral(value);
  }
}
