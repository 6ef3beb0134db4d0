import type { ExpressionBuilder } from 'kysely';
import type { Instance, InstanceState } from '../../core/instance.ts';
import { openVisitsOf } from '../../core/tree/walk.ts';
import type { Db, InstanceTable, Tables, WorkItemTable } from '../tables.ts';
import { type Paging, readPage } from './page.ts';
import { type Filter, matches, SUMMARY } from './summary.ts';

type OverInstances = ExpressionBuilder<Tables & { i: InstanceTable }, 'i'>;
type PersonalTable = 'T_Participant' | 'T_WorkItem' | 'T_Mail';

const TAKING_PART = ['T_Participant', 'T_WorkItem'] as const;
const ANY_WAY = [...TAKING_PART, 'T_Mail'] as const;

function involves(eb: OverInstances, person: string, tables: readonly PersonalTable[]) {
  const rowsIn = (table: PersonalTable) =>
    eb
      .selectFrom(`${table as 'T_Mail'} as t`)
      .select('t.person')
      .whereRef('t.instance', '=', 'i.id')
      .where('t.person', '=', person);
  return eb.or([eb('i.starter', '=', person), ...tables.map((table) => eb.exists(rowsIn(table)))]);
}

const summaries = (db: Db) => db.selectFrom('T_Instance as i').select(['i.id as instance', ...SUMMARY]);

export function instances(
  db: Db,
  query: Filter & Paging & { state?: InstanceState; starter?: string; participant?: string },
) {
  const { state, starter, participant } = query;
  const rows = summaries(db)
    .where((eb) => eb.and({ 'i.state': state, 'i.starter': starter }))
    .where(matches(query, 'i.startedAt'));
  return readPage(
    participant === undefined ? rows : rows.where((eb) => involves(eb, participant, TAKING_PART)),
    [['i.id', 'instance']],
    query,
  );
}

/** Its origin, then with `below` what it opened. `involved`: the person took part in that one or was mailed it. */
export async function related(db: Db, query: { id: string; origin?: string; below: boolean; person?: string }) {
  const { id, origin = '', below, person = '' } = query;
  const members = summaries(db).select((eb) =>
    eb
      .case()
      .when(involves(eb, person, ANY_WAY))
      .then(1)
      .else(0)
      .end()
      .as('involved'),
  );
  const family = db
    .selectFrom('T_Instance')
    .select(({ fn }) => fn.coalesce('family', 'id').as('family'))
    .where('id', '=', id);
  const above = await members.where('i.id', '=', origin).execute();
  const kin = below ? await members.select('i.body').where('i.family', '=', family).orderBy('i.id').execute() : [];
  return [
    ...above.map((row) => ({ ...row, relation: 'origin' as const })),
    ...kin.flatMap(({ body, ...row }) => {
      const { origin } = JSON.parse(body) as Instance;
      return origin?.instance === id ? { ...row, relation: origin.kind, status: origin.status } : [];
    }),
  ];
}

export function receipts(db: Db, { instance }: { instance: string }) {
  return db
    .selectFrom('T_Mail')
    .select(['id as mail', 'person', 'kind', 'unit', 'opened', 'at', 'readAt'])
    .where('instance', '=', instance)
    .where('kind', 'in', ['main', 'copy'])
    .$narrowType<{ kind: 'main' | 'copy' }>()
    .execute();
}

export async function isInDocuments(db: Db, { person }: { person: string }): Promise<boolean> {
  const rows = ANY_WAY.map((table) =>
    db.selectFrom(table).select('person').where('person', '=', person).limit(1).execute(),
  );
  return (await Promise.all(rows)).flat().length > 0;
}

/** When each item's visit is due. A long list of seats is stored apart, so a visit is then known by its status. */
export async function dueTimes(db: Db, items: Pick<WorkItemTable, 'instance' | 'number' | 'status'>[]) {
  const ids = items.map(({ instance }) => instance);
  const rows = await db.selectFrom('T_Instance').select(['id', 'body']).where('id', 'in', ids).execute();
  const bodies = new Map(rows.map(({ id, body }) => [id, JSON.parse(body) as Instance]));
  return items.map(({ instance: id, number, status }) => {
    const instance = bodies.get(id);
    if (!instance) return undefined;
    const visits = openVisitsOf(instance, 'task').filter(({ visit }) => visit.status === status);
    const own = visits.find(({ visit }) => visit.seats?.some(({ item }) => item?.number === number)) ?? visits[0];
    const due = own?.visit.deadline?.due;
    return due === undefined ? undefined : due + (instance.pausedFor ?? 0);
  });
}
