import type { Mail } from '../core/decision.ts';
import type { Instance } from '../core/instance.ts';
import type { Step } from '../core/step.ts';
import { bulkSelect, type Session } from './bulk.ts';
import { needsPages, restorePages } from './seat-pages.ts';
import type { Db, MailTable } from './tables.ts';

const selectBodies = bulkSelect((db, ids: string[]) =>
  db.selectFrom('T_Instance').select('body').where('id', 'in', ids),
);
const selectPages = bulkSelect((db, ids: string[]) =>
  db
    .selectFrom('T_SeatPage')
    .selectAll()
    .where('instance', 'in', ids)
    .orderBy('instance')
    .orderBy('visit')
    .orderBy('page'),
);

/** Those that exist, in no set order. */
export async function readInstances(session: Session, ids: readonly string[]): Promise<Instance[]> {
  const instances = (await selectBodies(session, ids)).map(({ body }) => JSON.parse(body) as Instance);
  const paged = instances.filter(needsPages);
  const pages = Map.groupBy(
    await selectPages(
      session,
      paged.map(({ id }) => id),
    ),
    ({ instance }) => instance,
  );
  for (const instance of paged) restorePages(instance, pages.get(instance.id) ?? []);
  return instances;
}

/** The ids of a family's members, oldest first. */
export async function readFamily(db: Db, family: string): Promise<string[]> {
  const rows = await db.selectFrom('T_Instance').select('id').where('family', '=', family).orderBy('id').execute();
  return [family, ...rows.map(({ id }) => id)];
}

export const stepOf = ({ entry, record }: { entry: string; record: string }): Step => ({
  entry: JSON.parse(entry),
  record: JSON.parse(record),
});

export async function readSteps(db: Db, instance: string, from = 1, to = 2 ** 31 - 1): Promise<Step[]> {
  const rows = await db
    .selectFrom('T_Step')
    .select(['entry', 'record'])
    .where('instance', '=', instance)
    .where('step', '>=', from)
    .where('step', '<=', to)
    .orderBy('step')
    .execute();
  return rows.map(stepOf);
}

export function mailOf({ refusal: _, hide, ...columns }: MailTable): Mail {
  const row = { ...columns, hide: hide && JSON.parse(hide) };
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as unknown as Mail;
}

/** One person's mail in one instance, read or not, oldest first. */
export async function readMail(db: Db, instance: string, person: string): Promise<Mail[]> {
  const rows = await db
    .selectFrom('T_Mail')
    .selectAll()
    .where('instance', '=', instance)
    .where('person', '=', person)
    .execute();
  return rows.sort((one, other) => one.step - other.step).map(mailOf);
}
