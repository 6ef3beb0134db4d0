import { sql } from 'kysely';
import type { MailKind } from '../../core/decision.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';
import { type Filter, matches, SUMMARY } from './summary.ts';

const HOLDERS_SHOWN = 20;

export interface Holder {
  person: string;
  /** Whose proxy they are now. */
  principals: string[];
  /** Their own: a proxy is offered nothing above it. */
  holderClearance: number;
}

type PersonalQuery = { person: string } & Filter & Paging;

function heldBy(db: Db, { person, principals, holderClearance }: Holder) {
  return db
    .selectFrom('T_WorkItem as w')
    .innerJoin('T_Instance as i', 'i.id', 'w.instance')
    .where('w.person', 'in', [person, ...principals])
    .where((eb) => eb('w.person', '=', person).or('i.secrecy', '<=', holderClearance));
}

export function todo(db: Db, query: Holder & PersonalQuery) {
  return readPage(
    heldBy(db, query)
      .selectAll('w')
      .select(SUMMARY)
      .where(matches(query, sql.ref('w.since'))),
    [
      ['w.since', 'since'],
      ['w.instance', 'instance'],
      ['w.number', 'number'],
    ],
    query,
  );
}

export async function handled(db: Db, query: PersonalQuery & { view: 'V_Doing' | 'V_Done' }) {
  const page = await readPage(
    db
      .selectFrom(`${query.view as 'V_Doing'} as v`)
      .innerJoin('T_Instance as i', 'i.id', 'v.instance')
      .select(['v.instance', 'v.at', ...SUMMARY])
      .where('v.person', '=', query.person)
      .where(matches(query, sql.ref('v.at'))),
    [
      ['v.at', 'at'],
      ['v.instance', 'instance'],
    ],
    query,
  );
  const holdersOf = (instance: string) =>
    db.selectFrom('T_WorkItem').selectAll().where('instance', '=', instance).orderBy('number').limit(HOLDERS_SHOWN);
  const items = page.items.map(async (row) => ({
    ...row,
    todo: row.endedAt === null ? await holdersOf(row.instance).execute() : [],
  }));
  return { ...page, items: await Promise.all(items) };
}

/** A `refused` notice may be about no instance. */
export function mail(db: Db, query: PersonalQuery & { unread?: boolean; kind?: MailKind }) {
  let rows = db
    .selectFrom('T_Mail as m')
    .leftJoin('T_Instance as i', 'i.id', 'm.instance')
    .selectAll('m')
    .select(SUMMARY)
    .where('m.person', '=', query.person)
    .where(matches(query, sql.ref('m.at')));
  if (query.unread !== undefined) rows = rows.where('m.readAt', query.unread ? 'is' : 'is not', null);
  if (query.kind !== undefined) rows = rows.where('m.kind', '=', query.kind);
  return readPage(
    rows,
    [
      ['m.at', 'at'],
      ['m.id', 'id'],
    ],
    query,
  );
}

export async function counts(db: Db, holder: Holder) {
  const count = db.fn.countAll<number>().as('count');
  const { person } = holder;
  // Only a proxy's items need their instances read, for the secrecy.
  const own = db.selectFrom('T_WorkItem as w').where('w.person', '=', person);
  const held = holder.principals.length > 0 ? heldBy(db, holder).select(count) : own.select(count);
  const unopened = db.selectFrom('T_Mail').select('at').where('person', '=', person).where('readAt', 'is', null);
  const [todo, doing, unread] = await Promise.all([
    held.executeTakeFirstOrThrow(),
    db.selectFrom('V_Doing').select(count).where('person', '=', person).executeTakeFirstOrThrow(),
    db.selectFrom(unopened.limit(LIMITS.unreadCounted).as('u')).select(count).executeTakeFirstOrThrow(),
  ]);
  return { todo: todo.count, doing: doing.count, unread: unread.count };
}
