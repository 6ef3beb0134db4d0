import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';
import type { Urgency } from '../../core/names.ts';
import type { Db, InstanceTable } from '../tables.ts';

/** Every list joins `T_Instance as i`, and selects these. */
export const SUMMARY = [
  'i.flow',
  'i.version',
  'i.title',
  'i.urgency',
  'i.secrecy',
  'i.state',
  'i.outcome',
  'i.documentNumber',
  'i.starter',
  'i.startedAt',
  'i.endedAt',
] as const;

type ColumnOf<Reference> = Reference extends `i.${infer Column}` ? Column : never;
export type SummaryRow = Pick<InstanceTable, ColumnOf<(typeof SUMMARY)[number]>> & { instance: string };

export const summaries = (db: Db) => db.selectFrom('T_Instance as i').select(['i.id as instance', ...SUMMARY]);

export interface Filter {
  /** The reader's. A title above it is not searched, or matching would tell what it says. */
  clearance: number;
  search?: string;
  flow?: string;
  urgency?: Urgency;
  from?: number;
  to?: number;
}

const eb = expressionBuilder<{ i: InstanceTable }, 'i'>();

/** The column's value, in a form that no index answers to. `blank` is of its type. */
export const unindexed = <Value extends string | number>(column: string, blank: Value) =>
  sql<Value extends string ? string : number>`coalesce(${sql.ref(column)}, ${sql.lit(blank)})`;

/** `[` is a wildcard in SQL Server. */
export function contains(column: string, word: string): Expression<SqlBool> {
  return eb(sql.ref(column), 'like', sql`${`%${word.replace(/[!%_[]/g, '!$&')}%`} escape '!'`);
}

/** Every word of the search must be found. `from` and `to` bound `time`. */
export function matches(
  { clearance, search = '', flow, urgency, from, to }: Filter,
  time: Expression<number>,
): Expression<SqlBool> {
  const conditions = (search.match(/\S+/g) ?? []).map((word): Expression<SqlBool> => {
    const said = eb.or([contains('i.title', word), contains('i.businessKey', word)]);
    return eb.or([
      eb('i.secrecy', '<=', clearance).and(said),
      contains('i.documentNumber', word),
      eb('i.id', '=', word),
    ]);
  });
  // A list with an index of its own must be read in that order: led by the flow's, it sorts every instance of the flow.
  if (flow !== undefined) conditions.push(eb(unindexed('i.flow', ''), '=', flow));
  if (urgency !== undefined) conditions.push(eb('i.urgency', '=', urgency));
  if (from !== undefined) conditions.push(eb(time, '>=', from));
  if (to !== undefined) conditions.push(eb(time, '<', to));
  return eb.and(conditions);
}
