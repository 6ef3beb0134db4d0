import type { Instance } from '../../core/instance.ts';
import type { Session } from '../../store/bulk.ts';
import { readInstances } from '../../store/instances.ts';
import type { InstanceTable, Tables } from '../../store/tables.ts';

const OF_AN_INSTANCE = [
  'T_Step',
  'T_WorkItem',
  'T_Participant',
  'T_Deadline',
  'T_Queue',
  'T_Capture',
  'T_Number',
  'T_File',
] as const;
type Listed = (typeof OF_AN_INSTANCE)[number];

/** All that the database has on one instance. `instance` is absent if its body cannot be read. */
export type Stored = { [Table in Listed]: Tables[Table][] } & { row: InstanceTable; instance?: Instance };

async function readEach(session: Session, ids: string[]): Promise<Instance[]> {
  return readInstances(session, ids).catch(async () => {
    const each = await Promise.all(ids.map((id) => readInstances(session, [id]).catch(() => [])));
    return each.flat();
  });
}

export async function readPage(session: Session, rows: InstanceTable[]): Promise<Stored[]> {
  const ids = rows.map(({ id }) => id);
  const instances = new Map((await readEach(session, ids)).map((instance) => [instance.id, instance]));
  const tables = await Promise.all(
    OF_AN_INSTANCE.map(async (table) => {
      const found = await session.db.selectFrom(table).selectAll().where('instance', 'in', ids).execute();
      return [table, Map.groupBy(found, ({ instance }) => instance)] as const;
    }),
  );
  return rows.map((row) => {
    const lists = Object.fromEntries(tables.map(([table, byInstance]) => [table, byInstance.get(row.id) ?? []]));
    return { ...lists, row, instance: instances.get(row.id) } as Stored;
  });
}
