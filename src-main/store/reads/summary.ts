import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';
import type { Urgency } from '../../core/names.ts';
import type { InstanceTable } from '../tables.ts';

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

/** `[` is a wildcard in SQL Server. */
export function contains(column: string, word: string): Expression<SqlBool> {
  return eb(sql.ref(column), 'like', sql`${`%${word.replace(/[!%_[]/g, '!$&')}%`} escape '!'`);
}

/** Every word of the search must be found. `from` and `to` bound the column `time`. */
export function matches(
  { clearance, search = '', flow, urgency, from, to }: Filter,
  time: string,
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
  const flowColumn = time.startsWith('i.') ? eb.ref('i.flow') : eb.fn.coalesce('i.flow', sql.lit(''));
  if (flow !== undefined) conditions.push(sql`${flowColumn} = ${flow}`);
  if (urgency !== undefined) conditions.push(eb('i.urgency', '=', urgency));
  if (from !== undefined) conditions.push(sql`${sql.ref(time)} >= ${from}`);
  if (to !== undefined) conditions.push(sql`${sql.ref(time)} < ${to}`);
  return eb.and(conditions);
}
