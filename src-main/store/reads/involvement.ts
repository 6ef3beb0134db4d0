import { type Expression, expressionBuilder, type SqlBool, sql } from 'kysely';
import { STANDING } from '../../core/decision.ts';
import type { Db, InstanceTable } from '../tables.ts';
import { unindexed } from './summary.ts';

type PersonalTable = 'T_Participant' | 'T_WorkItem' | 'T_Mail';

export const TAKING_PART = ['T_Participant', 'T_WorkItem'] as const;
export const ANY_WAY = [...TAKING_PART, 'T_Mail'] as const;

const eb = expressionBuilder<{ i: InstanceTable }, 'i'>();

/** Of a row of `T_Instance as i`. */
export function involves(db: Db, person: string, tables: readonly PersonalTable[]): Expression<SqlBool> {
  const rowsIn = (table: PersonalTable) =>
    db
      .selectFrom(`${table as 'T_Mail'} as t`)
      .select('t.person')
      .where('t.instance', '=', eb.ref('i.id'))
      // Led by the person, it would read all their work items for each instance.
      .where(table === 'T_WorkItem' ? unindexed('t.person', '') : sql.ref('t.person'), '=', person);
  return eb.or([eb('i.starter', '=', person), ...tables.map((table) => eb.exists(rowsIn(table)))]);
}

/** From the person's own part of two indexes. Whoever started an instance that has ended is among its participants. */
export function endedWith(db: Db, person: string) {
  const unsent = db
    .selectFrom('T_Participant')
    .select('instance')
    .where('person', '=', person)
    .where('standing', '<', sql.lit<number>(STANDING.sent))
    .where('endedAt', 'is not', null);
  return db.selectFrom('V_Done').select('instance').where('person', '=', person).unionAll(unsent);
}

/** From the index of unended instances. */
export function unendedWith(db: Db, person: string) {
  return db
    .selectFrom('T_Instance as i')
    .select('i.id as instance')
    .where('i.endedAt', 'is', null)
    .where(involves(db, person, TAKING_PART));
}

export async function isInDocuments(db: Db, { person }: { person: string }): Promise<boolean> {
  const mailed = db.selectFrom('T_Mail').select('instance').where('person', '=', person);
  const all = endedWith(db, person).unionAll(mailed).unionAll(unendedWith(db, person));
  return (await db.selectFrom(all.as('a')).select('a.instance').limit(1).executeTakeFirst()) !== undefined;
}
