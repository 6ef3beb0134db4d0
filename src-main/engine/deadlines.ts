import { deleteDeadlines } from '../store/instance-writes.ts';
import { insertQueueRows } from '../store/queue-rows.ts';
import { type Context, WAIT_FOR_DATABASE } from './context.ts';
import { deadlineRows, LATEST_ON_TIME, noteDowntime } from './downtime.ts';

const AT_ONCE = 256;

/** Keeps one alarm, for the earliest deadline, and turns those that are due into stored commands. */
export class Deadlines {
  readonly #context: Context;
  #state: 'new' | 'started' | 'closed' = 'new';
  #alarm?: { at: number; cancel(): void };
  /** It has just started, woken from sleep, or been without its database. */
  #wasAway = true;

  constructor(context: Context) {
    this.#context = context;
  }

  start(): void {
    if (this.#state === 'new') this.#state = 'started';
    this.sweep();
  }

  /** A deadline at this time has been committed. */
  expect(at: number): void {
    if (this.#state !== 'started' || (this.#alarm && this.#alarm.at <= at)) return;
    if (at <= this.#context.clock.now()) this.sweep();
    else {
      this.#alarm?.cancel();
      this.#alarm = { at, cancel: this.#context.clock.at(at, () => this.sweep()) };
    }
  }

  sweep(): void {
    if (this.#state !== 'started') return;
    if (this.#alarm && this.#context.clock.now() - this.#alarm.at > LATEST_ON_TIME) this.#wasAway = true;
    this.#alarm?.cancel();
    this.#alarm = undefined;
    void this.#context.activity.track(this.#fire());
  }

  close(): void {
    this.#state = 'closed';
    this.#alarm?.cancel();
  }

  async #fire(): Promise<void> {
    const context = this.#context;
    try {
      await context.drainSpool();
      const { next } = await context.writer.write(
        async (session) => {
          const earliest = await session.db
            .selectFrom('T_Deadline')
            .selectAll()
            .orderBy('at')
            .limit(AT_ONCE + 1)
            .execute();
          const due = earliest.slice(0, AT_ONCE).filter(({ at }) => at <= context.clock.now());
          if (this.#wasAway && due[0]) await noteDowntime(context, session, due[0].at);
          const rows = await deadlineRows(context, session, due);
          await deleteDeadlines(
            session,
            due.map(({ instance, visit }) => [instance, visit]),
          );
          await insertQueueRows(session, rows);
          return { rows, next: earliest[due.length]?.at };
        },
        ({ rows }) => {
          this.#wasAway = false;
          context.adopt(rows);
          if (rows.some(({ state }) => state === 'refused')) context.changes.touch('queues');
        },
      );
      if (next !== undefined) this.expect(next);
    } catch (error) {
      this.#wasAway = true;
      this.expect(context.clock.now() + WAIT_FOR_DATABASE);
      throw error;
    }
  }
}
