import { setImmediate as nextTurn } from 'node:timers/promises';
import { dequal } from 'dequal';
import { LRUCache } from 'lru-cache';
import type { AnyCommand } from '../core/command.ts';
import { hasEnded } from '../core/instance.ts';
import type { Urgency } from '../core/names.ts';
import { selectUrgencies } from '../store/command-rows.ts';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import type { Member } from '../store/family-rows.ts';
import { isLive } from '../store/queue-rows.ts';
import type { QueueTable } from '../store/tables.ts';
import { type Answer, type Caller, digestOf, Unavailable } from './answer.ts';
import { Batch, type Outcome } from './batch.ts';
import { type Context, WAIT_FOR_DATABASE } from './context.ts';
import type { Deadlines } from './deadlines.ts';
import { type Job, jobOf } from './job.ts';
import { Lanes } from './lanes.ts';
import { WAIT_FOR_PEER } from './peers/order.ts';
import type { Meter } from './statistics.ts';

const HOT_INSTANCES = 10_000;
const HOT_CHARACTERS = 32_000_000;
/** With this many stored commands waiting, a caller who would rather not wait is made to. */
export const MOST_STORED = 100_000;

const rowId = ({ id, row }: Job): number => row?.id ?? id;

/** Takes commands through the lanes and into batches, and answers each once its batch is on disk. */
export class CommandLoop {
  readonly lanes = new Lanes();
  readonly #context: Context;
  readonly #deadlines: Deadlines;
  readonly #meter: Meter;
  readonly #hot = new LRUCache<string, Member>({ max: HOT_INSTANCES, maxSize: HOT_CHARACTERS });
  readonly #stored = new Map<number, Job>();
  readonly #alarms = new Map<number, () => void>();
  #arrivals: Job[] = [];
  #unanswered = 0;
  #running = false;
  #closing = false;
  /** Until the commands found at opening have had their turn: the number of the last. */
  #recovering?: number;
  /** Callers who were waiting when the database went away are all told so, lest one overtake another. */
  #outage?: { error: DatabaseAway; upTo: number };

  constructor(context: Context, deadlines: Deadlines, meter: Meter) {
    this.#context = context;
    this.#deadlines = deadlines;
    this.#meter = meter;
    this.lanes.pause(context.catalog.settings.pausedLanes);
  }

  /** Deadlines start once the commands adopted so far have been tried. */
  start(): void {
    this.#recovering = this.#context.sequence.next();
    this.#schedule();
  }

  /** `spooled`: it has been answered already, and meant that work item. */
  submit(sent: AnyCommand, caller: Caller, respondAsync: boolean, spooled?: { item?: string }): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.#closing) throw new Unavailable('it is not running');
      const { sequence, clock } = this.#context;
      const waiter = { digest: digestOf(sent), resolve, reject };
      const command = spooled?.item === undefined ? sent : { ...sent, item: spooled.item };
      const deferred = respondAsync && (this.#stored.size < MOST_STORED || spooled !== undefined);
      this.#arrivals.push({ id: sequence.next(), arrivedAt: clock.now(), command, caller, deferred, waiter });
      this.#unanswered++;
      this.#schedule();
    });
  }

  /** Takes a row as the database now has it. An unchanged one keeps its wait. Only within the writer's `exclusive`. */
  adopt(row: QueueTable): void {
    if (dequal(this.#stored.get(row.id)?.row, row)) return;
    this.forget(row.id);
    if (!isLive(row)) return;
    const job = jobOf(row);
    this.#keep(job);
    this.#arrivals.push(job);
    this.#schedule();
  }

  forget(id: number): void {
    const job = this.#stored.get(id);
    if (!job) return;
    this.#release(job);
    this.lanes.remove(job);
    this.#schedule();
  }

  /** The ids of the rows that it has taken. */
  held(): Iterable<number> {
    return this.#stored.keys();
  }

  /** Follows the settings' paused lanes. */
  steer(): void {
    this.lanes.pause(this.#context.catalog.settings.pausedLanes);
    this.#schedule();
  }

  /** Another engine has written. */
  forgetInstances(): void {
    // Clearing costs as much for an empty cache as for a full one.
    for (const id of [...this.#hot.keys()]) this.#hot.delete(id);
  }

  /** Answers those who are waiting. Stored commands stay stored. */
  close(): void {
    this.#closing = true;
    for (const cancel of this.#alarms.values()) cancel();
  }

  #keep(job: Job): void {
    this.#release(job);
    this.#stored.set(rowId(job), job);
    if (job.dueAt === undefined || this.#closing) return;
    const wake = () => {
      job.dueAt = undefined;
      this.lanes.wake(job);
      this.#schedule();
    };
    this.#alarms.set(rowId(job), this.#context.clock.at(job.dueAt, wake));
  }

  #release(job: Job): void {
    const id = rowId(job);
    this.#stored.delete(id);
    this.#alarms.get(id)?.();
    this.#alarms.delete(id);
  }

  #schedule(): void {
    if (this.#running) return;
    this.#running = true;
    void this.#context.activity.track(this.#run());
  }

  async #run(): Promise<void> {
    try {
      do {
        // Whatever else arrives in this turn of the event loop shares the batch.
        await nextTurn();
        if (this.#closing && this.#unanswered === 0) return;
        await this.#context.writer.exclusive(async () => {
          await this.#dispatch();
          const jobs = this.#lessStranded(this.lanes.take(this.#context.clock.now()));
          if (jobs.length > 0) await this.#commit(jobs, new Set());
        });
        if (this.#recovering !== undefined && !this.lanes.hasReadyUpTo(this.#recovering)) {
          this.#recovering = undefined;
          this.#deadlines.start();
        }
      } while (this.#arrivals.length > 0 || this.lanes.hasWork);
    } finally {
      this.#running = false;
    }
  }

  #hotLane({ command: { instance } }: Job): Urgency | undefined {
    return instance === undefined ? undefined : this.#hot.peek(instance)?.instance.urgency;
  }

  async #dispatch(): Promise<void> {
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    const cold = arrivals.flatMap((job) => (this.#hotLane(job) ? [] : (job.command.instance ?? [])));
    const { writer: db, dialect } = this.#context.workspace;
    // A database that cannot be read fails the batch too, which is where callers are told.
    const found = await selectUrgencies({ db, dialect }, cold).catch(() => []);
    const lanes = new Map<string | undefined, Urgency>(found.map(({ id, urgency }) => [id, urgency]));
    for (const job of arrivals) {
      if (job.row && this.#stored.get(job.row.id) !== job) continue;
      const { command } = job;
      const asked = command.action === 'start' ? command.urgency : lanes.get(command.instance);
      this.lanes.add(job, this.#hotLane(job) ?? asked ?? 'normal');
    }
  }

  #lessStranded(jobs: Job[]): Job[] {
    if (!this.#outage) return jobs;
    const { error, upTo } = this.#outage;
    const { stranded = [], rest = [] } = Object.groupBy(jobs, (job) =>
      job.waiter && job.id < upTo ? 'stranded' : 'rest',
    );
    if (stranded.length > 0) this.#giveUp(stranded, new Set(), error);
    return rest;
  }

  /** A batch that cannot be written is halved, until the command at fault has failed alone. */
  async #commit(jobs: Job[], held: Set<string | undefined>, failure?: { error: unknown }): Promise<void> {
    let batch: Batch | undefined;
    try {
      await this.#context.writer.transact((session) => {
        batch = new Batch(this.#context, session, this.#hot, held);
        return batch.run(jobs, failure);
      });
    } catch (error) {
      for (const id of batch?.writes.touched.keys() ?? []) this.#hot.delete(id);
      const away = error instanceof DatabaseAway;
      if (away) this.#outage = { error, upTo: this.#context.sequence.next() };
      if (!batch || failure || away) this.#giveUp(jobs, held, error);
      else if (jobs.length === 1) await this.#commit(jobs, held, { error });
      else {
        await this.#commit(jobs.slice(0, jobs.length >> 1), held);
        await this.#commit(jobs.slice(jobs.length >> 1), held);
      }
      return;
    }
    if (batch) this.#committed(batch, held);
  }

  #committed(
    { writes, outcomes, followUps, changes, told, held: nowHeld }: Batch,
    held: Set<string | undefined>,
  ): void {
    const context = this.#context;
    for (const [id, { member, length }] of writes.touched) {
      if (hasEnded(member.instance)) this.#hot.delete(id);
      else this.#hot.set(id, member, { size: length + 64 * member.participants.size });
    }
    for (const instance of nowHeld) held.add(instance);
    const now = context.clock.now();
    for (const outcome of outcomes) this.#settle(outcome, now);
    for (const { at } of writes.deadlines.values()) if (at !== undefined) this.#deadlines.expect(at);
    context.adopt(followUps);
    context.changes.applied(changes, (id) => writes.touched.get(id)?.member.participants.keys() ?? []);
    if (outcomes.some(({ job, row }) => row ?? job.row)) context.changes.touch('queues', told);
  }

  #settle({ job, answer, row, decided, behind }: Outcome, now: number): void {
    if (decided) this.#meter.count(this.lanes.laneOf(job), now - job.arrivedAt);
    if (job.waiter && answer) {
      job.waiter.resolve(answer);
      job.waiter = undefined;
      this.#unanswered--;
    }
    if (row && isLive(row)) {
      if (row !== job.row) this.#keep(Object.assign(job, jobOf(row), { id: job.id }));
      else if (behind) this.#keep(Object.assign(job, { dueAt: now + WAIT_FOR_PEER }));
      this.lanes.wake(job, this.#hotLane(job));
    } else {
      if (row?.state === 'dead') this.#context.changes.events.emit('dead');
      if (job.row) this.#release(job);
      this.lanes.remove(job, this.#hotLane(job));
    }
  }

  /** Not even a failure can be recorded. Callers are told so, and stored commands wait for the database. */
  #giveUp(jobs: Job[], held: Set<string | undefined>, error: unknown): void {
    this.#context.report(error);
    for (const job of jobs) {
      if (job.waiter) {
        job.waiter.reject(new Unavailable(error));
        this.#unanswered--;
        this.lanes.remove(job);
      } else {
        held.add(job.command.instance);
        job.dueAt = this.#context.clock.now() + WAIT_FOR_DATABASE;
        this.#keep(job);
        this.lanes.wake(job);
      }
    }
  }
}
