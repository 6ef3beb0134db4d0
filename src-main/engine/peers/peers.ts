import { hostname } from 'node:os';
import type { Session } from '../../store/bulk.ts';
import type { EngineTable, QueueTable } from '../../store/tables.ts';
import type { ChangeEvent } from '../changes.ts';
import type { Context } from '../context.ts';

const BEAT = 500;
/** Counted in this engine's own beats, so that neither a wrong clock nor an outage makes another look dead. */
const SILENT_BEATS = 8;

/** What the heartbeat needs of the rest of its engine. */
export interface Work {
  load(): Pick<EngineTable, 'waiting' | 'decided'>;
  /** The ids of the queue's rows that are in memory. */
  held(): number[];
  forget(id: number): void;
  expectDeadline(at: number): void;
}

/** This engine's place among those on one database server: it shows itself, and takes the work of any that is gone. */
export class Peers {
  readonly #context: Context;
  readonly #work: Work;
  readonly #self: Pick<EngineTable, 'id' | 'host' | 'pid' | 'startedAt'>;
  #silent = new Map<string, { seenAt: number; beats: number }>();
  #untold?: ChangeEvent;
  /** Whether the queue in memory may differ from this engine's rows. */
  #inDoubt = true;
  #timer?: NodeJS.Timeout;
  #stopped = false;

  constructor(context: Context, id: string, work: Work) {
    this.#context = context;
    this.#work = work;
    this.#self = { id, host: hostname(), pid: process.pid, startedAt: Date.now() };
  }

  /** Gives whether it is the only engine. */
  async start(): Promise<boolean> {
    this.#context.changes.share = (event) => this.#gather(event);
    await this.#beat();
    this.#schedule();
    return this.#silent.size === 0;
  }

  doubt(): void {
    this.#inDoubt = true;
  }

  /** With its row gone, the others take its work at their next beat. */
  async leave(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#context.writer.write(({ db }) => db.deleteFrom('T_Engine').where('id', '=', this.#self.id).execute());
  }

  #gather(event: ChangeEvent): void {
    const before = this.#untold;
    const union = <T>(some: T[], more: T[] = []) => [...new Set([...more, ...some])];
    this.#untold = {
      instances: union(event.instances, before?.instances),
      people: union(event.people, before?.people),
      topics: union(event.topics, before?.topics),
    };
  }

  #schedule(): void {
    if (this.#stopped) return;
    const beat = () => this.#beat().catch(this.#context.report);
    this.#timer = setTimeout(() => beat().then(() => this.#schedule()), BEAT).unref();
  }

  async #beat(): Promise<void> {
    const { writer } = this.#context;
    await writer.write(
      async (session) => {
        await this.#showSelf(session);
        await this.#takeOver(session);
        const event = this.#untold;
        this.#untold = undefined;
        if (event && this.#silent.size > 0) await writer.turns?.tell(session, { event });
        const { db } = session;
        const own = db.selectFrom('T_Queue').selectAll().where('engine', '=', this.#self.id).orderBy('id');
        const deadline = await db.selectFrom('T_Deadline').select('at').orderBy('at').limit(1).executeTakeFirst();
        return { rows: this.#inDoubt ? await own.execute() : undefined, deadline };
      },
      ({ rows, deadline }) => {
        if (rows) this.#holdOnly(rows);
        if (deadline) this.#work.expectDeadline(deadline.at);
      },
    );
  }

  async #showSelf({ db }: Session): Promise<void> {
    const signs = { seenAt: Date.now(), ...this.#work.load() };
    const update = db.updateTable('T_Engine').set(signs).where('id', '=', this.#self.id);
    if ((await update.executeTakeFirstOrThrow()).numUpdatedRows > 0) return;
    // It is new, or was silent for so long that its work has been taken.
    this.doubt();
    await db
      .insertInto('T_Engine')
      .values({ ...this.#self, ...signs })
      .execute();
  }

  async #takeOver({ db }: Session): Promise<void> {
    const { id } = this.#self;
    const others = await db.selectFrom('T_Engine').select(['id', 'seenAt']).where('id', '<>', id).execute();
    this.#silent = new Map(
      others.map(({ id, seenAt }) => {
        const before = this.#silent.get(id);
        return [id, { seenAt, beats: before?.seenAt === seenAt ? before.beats + 1 : 0 }];
      }),
    );
    const dead = [...this.#silent].filter(([, { beats }]) => beats >= SILENT_BEATS).map(([id]) => id);
    if (dead.length > 0) await db.deleteFrom('T_Engine').where('id', 'in', dead).execute();
    const { numUpdatedRows } = await db
      .updateTable('T_Queue')
      .set({ engine: id })
      .where((row) => row('engine', 'is', null).or('engine', 'not in', db.selectFrom('T_Engine').select('id')))
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0) this.doubt();
  }

  #holdOnly(rows: QueueTable[]): void {
    this.#inDoubt = false;
    const own = new Set(rows.map(({ id }) => id));
    for (const id of this.#work.held()) if (!own.has(id)) this.#work.forget(id);
    this.#context.adopt(rows);
  }
}
