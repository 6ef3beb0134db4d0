import { bulkSelect, type Session } from '../../store/bulk.ts';
import { isLive } from '../../store/queue-rows.ts';
import type { Db, QueueTable } from '../../store/tables.ts';
import type { Job } from '../job.ts';

/** Work that is behind another engine's is looked at again after this. */
export const WAIT_FOR_PEER = 200;

const selectQueued = bulkSelect((db, instances: string[]) =>
  db
    .selectFrom('T_Queue')
    .select(['id', 'instance', 'kind', 'state', 'engine'])
    .where('instance', 'in', instances)
    .orderBy('id'),
);

type Queued = Awaited<ReturnType<typeof selectQueued>>[number];

/** The stored commands of a batch's instances on every engine. The lanes order only this engine's. */
export class SharedLines {
  readonly #engine?: string;
  readonly #lines: Map<string | null | undefined, Queued[]>;

  static async load(session: Session, jobs: readonly Job[]): Promise<SharedLines> {
    const instances = new Set(jobs.flatMap(({ command }) => command.instance ?? []));
    return new SharedLines(session.engine, await selectQueued(session, [...instances]));
  }

  private constructor(engine: string | undefined, rows: Queued[]) {
    this.#engine = engine;
    this.#lines = Map.groupBy(
      rows.filter((row) => row.kind === 'command' && isLive(row)),
      ({ instance }) => instance,
    );
  }

  /** Whether another engine has a command that must apply first. An admin's command overtakes it. */
  isBehind({ command, caller, row }: Job): boolean {
    const line = caller.admin ? [] : (this.#lines.get(command.instance) ?? []);
    return (row ? line.slice(0, 1) : line).some(({ engine }) => engine !== this.#engine);
  }

  /** The job has been applied or refused. */
  pass({ command, row }: Job): void {
    const line = this.#lines.get(command.instance) ?? [];
    const index = line.findIndex(({ id }) => id === row?.id);
    if (index >= 0) line.splice(index, 1);
  }
}

/** Whether this engine may carry out an effect now. `inOrder` are the kinds of its instance's that go one by one. */
export async function turnOfEffect(
  db: Db,
  engine: string,
  { id, instance }: QueueTable,
  inOrder: (row: QueueTable) => boolean,
): Promise<'now' | 'later' | 'never'> {
  const rows = await db
    .selectFrom('T_Queue')
    .selectAll()
    .where((row) => row('id', '=', id).or(row.and([row('instance', '=', instance), row('id', '<', id)])))
    .where('kind', '<>', 'command')
    .orderBy('id')
    .execute();
  const own = rows.pop();
  if (own?.id !== id || own.engine !== engine) return 'never';
  return inOrder(own) && rows.some(inOrder) ? 'later' : 'now';
}
