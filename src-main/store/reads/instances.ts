import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';
import { hasEnded, type InstanceState } from '../../core/instance.ts';
import type { Db, InstanceTable } from '../tables.ts';
import { endedWith, involves, TAKING_PART, unendedWith } from './involvement.ts';
import { type Page, type Paging, type Position, readPage } from './page.ts';
import { type Filter, matches, type SummaryRow, summaries, unindexed } from './summary.ts';

/** Someone with a part in more instances than this is met soon enough by walking them all. */
const MOST_GATHERED = 10_000;

export interface InstanceFilter extends Filter {
  state?: InstanceState;
  starter?: string;
  participant?: string;
  holder?: string;
  unended?: boolean;
}

const eb = expressionBuilder<{ i: InstanceTable }, 'i'>();

async function gathered(db: Db, person: string, after?: Position) {
  const first = db.selectFrom(endedWith(db, person).as('e')).select('e.instance').limit(MOST_GATHERED);
  const counted = db.selectFrom(first.as('f')).select(db.fn.countAll<number>().as('count'));
  if ((await counted.executeTakeFirstOrThrow()).count === MOST_GATHERED) return undefined;
  const all = db.selectFrom(endedWith(db, person).unionAll(unendedWith(db, person)).as('a')).select('a.instance');
  return eb('i.id', 'in', after ? all.where('a.instance', '<', `${after[0]}`) : all);
}

/**
 * The one condition that may use an index: the likeliest to narrow. Left to choose without statistics, SQLite takes
 * one that runs through the whole history. Literals are what let a database match a partial index.
 */
async function lead(
  db: Db,
  filter: InstanceFilter & Paging,
  unended: boolean,
): Promise<Expression<SqlBool> | undefined> {
  const { holder, participant, starter, from, to, state, urgency = 'normal', flow } = filter;
  if (holder !== undefined)
    return eb('i.id', 'in', db.selectFrom('T_WorkItem').select('instance').where('person', '=', holder));
  if (unended) return eb('i.endedAt', 'is', null);
  const person = starter ?? participant;
  const isDated = (from ?? to) !== undefined;
  const own = person === undefined ? undefined : await gathered(db, person, isDated ? undefined : filter.after);
  if (own) return own;
  if (isDated) return matches({ clearance: 0, from, to }, eb.ref('i.startedAt'));
  if (state === 'voided') return sql`i.state = 'voided'`;
  if (urgency !== 'normal') return sql`i.urgency <> 'normal'`;
  return flow === undefined ? undefined : eb('i.flow', '=', flow);
}

/** Newest first: by id, but within dates by the time of starting, which differs only for an imported instance. */
export async function instances(db: Db, query: InstanceFilter & Paging): Promise<Page<SummaryRow>> {
  const { state, starter, participant, from, to, after, limit } = query;
  const unended = query.unended === true || (state !== undefined && !hasEnded({ state }));
  const leading = await lead(db, query, unended);
  let rows = summaries(db).where(matches(query, unindexed('i.startedAt', 0)));
  if (leading) rows = rows.where(leading);
  if (state !== undefined) rows = rows.where(unindexed('i.state', ''), '=', state);
  if (starter !== undefined) rows = rows.where('i.starter', '=', starter);
  if (participant !== undefined) rows = rows.where(involves(db, participant, TAKING_PART));
  if (unended || (from ?? to) === undefined) return readPage(rows, [['i.id', 'instance']], query);

  const last = db.selectFrom('T_Instance').select(['startedAt', 'id']);
  const known = after && (await last.where('id', '=', `${after[0]}`).executeTakeFirst());
  if (after && !known) return { items: [] };
  const order = [
    ['i.startedAt', 'startedAt'],
    ['i.id', 'instance'],
  ] as const;
  const page = await readPage(rows, order, { limit, after: known && [known.startedAt, known.id] });
  return { items: page.items, last: page.last?.slice(1) };
}
