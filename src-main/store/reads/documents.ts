import type { Instance } from '../../core/instance.ts';
import { openVisitsOf } from '../../core/tree/walk.ts';
import type { Db, WorkItemTable } from '../tables.ts';
import { ANY_WAY, involves } from './involvement.ts';
import { summaries } from './summary.ts';

/** Its origin, then with `below` what it opened. `involved`: the person took part in that one or was mailed it. */
export async function related(db: Db, query: { id: string; origin?: string; below: boolean; person?: string }) {
  const { id, origin = '', below, person = '' } = query;
  const members = summaries(db).select((eb) =>
    eb
      .case()
      .when(involves(db, person, ANY_WAY))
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
