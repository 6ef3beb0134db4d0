import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';

/** The sort key of a page's last row. */
export type Position = readonly (string | number)[];

export interface Paging {
  after?: Position;
  limit: number;
}

export interface Page<Row> {
  items: Row[];
  last?: Position;
}

/** The columns to sort by, newest first, each with its name in the rows. Together they must be unique. */
type Order<Row> = readonly (readonly [column: string, name: keyof Row])[];

/** Spelt without row values, which SQL Server lacks. The leading `<=` is what lets an index seek. */
function below(columns: readonly string[], [value, ...values]: Position): Expression<SqlBool> {
  const [first = '', ...rest] = columns;
  const column = sql.ref(first);
  if (rest.length === 0) return sql`${column} < ${value}`;
  return sql`(${column} <= ${value} and (${column} < ${value} or ${below(rest, values)}))`;
}

export async function readPage<Tables, Names extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, Names, Row>,
  order: Order<NoInfer<Row>>,
  { after, limit }: Paging,
): Promise<Page<Row>> {
  const columns = order.map(([column]) => column);
  const rest = after ? query.where(below(columns, after)) : query;
  const sorted = columns.reduce((sorting, column) => sorting.orderBy(sql.ref(column), 'desc'), rest);
  const rows = (await sorted.limit(limit + 1).execute()) as Row[];
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), last: last && order.map(([, name]) => last[name] as string | number) };
}
