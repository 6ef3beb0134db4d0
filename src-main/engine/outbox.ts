import { setMaxListeners } from 'node:events';
import { dequal } from 'dequal';
import { DatabaseAway } from '../store/dialects/dialect.ts';
import { failedRow, isLive } from '../store/queue-rows.ts';
import type { QueueTable } from '../store/tables.ts';
import { type Context, WAIT_FOR_DATABASE } from './context.ts';
import { type Handlers, isFileEffect, type OutboxEffect, perform } from './effects.ts';
import { turnOfEffect, WAIT_FOR_PEER } from './peers/order.ts';

const AT_ONCE = 8;
const FILES = 'files';
/** The pools that need no handler. */
const OWN_WORK = new Set([FILES, 'generate']);

interface Task {
  row: QueueTable;
  effect: OutboxEffect;
  running?: boolean;
  cancelAlarm?: () => void;
}

/** Files, each channel of notices and each extension have their own, so that a slow one holds up no other. */
interface Pool {
  ready: Set<Task>;
  running: number;
}

function poolName(effect: OutboxEffect): string {
  if (isFileEffect(effect)) return FILES;
  if (effect.kind === 'notice') return `${effect.channel} ${effect.webhook ?? ''}`;
  return effect.kind === 'call' ? `call ${effect.name}` : effect.kind;
}

/**
 * Carries out committed effects. An instance's file effects run one at a time and in order; a failed or dead one holds
 * back the later ones, so that retrying it can never put older files over newer.
 */
export class Outbox {
  readonly #context: Context;
  readonly #tasks = new Map<number, Task>();
  readonly #fileLines = new Map<string, Task[]>();
  readonly #pools = new Map<string, Pool>();
  readonly #closing = new AbortController();
  #handlers?: Handlers;

  constructor(context: Context) {
    this.#context = context;
    setMaxListeners(0, this.#closing.signal);
  }

  /** Until this is called, calls and text messages wait. */
  handle(handlers: Handlers): void {
    this.#handlers = handlers;
    for (const name of this.#pools.keys()) this.#pump(name);
  }

  /** Takes a row as the database now has it. An unchanged one keeps its wait. */
  adopt(row: QueueTable): void {
    let task = this.#tasks.get(row.id);
    if (dequal(task?.row, row)) return;
    if (!task) {
      task = { row, effect: JSON.parse(row.body) };
      this.#tasks.set(row.id, task);
      const { effect } = task;
      if (isFileEffect(effect)) {
        const line = [...(this.#fileLines.get(effect.instance) ?? []), task];
        this.#fileLines.set(
          effect.instance,
          line.sort((one, other) => one.row.id - other.row.id),
        );
      }
    }
    task.row = row;
    this.#offer(task, row.dueAt);
  }

  forget(id: number): void {
    const task = this.#tasks.get(id);
    if (!task) return;
    this.#tasks.delete(id);
    this.#withdraw(task);
    const { instance } = task.effect;
    if (!isFileEffect(task.effect)) return;
    const line = this.#fileLines.get(instance)?.filter((other) => other !== task) ?? [];
    if (line[0]) {
      this.#fileLines.set(instance, line);
      this.#offer(line[0], line[0].row.dueAt);
    } else this.#fileLines.delete(instance);
  }

  /** The ids of the rows that it has taken. */
  held(): Iterable<number> {
    return this.#tasks.keys();
  }

  /** How many effects wait outside the error queues, and since when. */
  depth(): { depth: number; since: number } {
    const waiting = [...this.#tasks.values()].filter(({ row }) => row.state === 'waiting');
    return {
      depth: waiting.length,
      since: waiting.reduce((since, { row }) => Math.min(since, row.storedAt), Infinity),
    };
  }

  close(): void {
    this.#closing.abort();
    for (const task of this.#tasks.values()) task.cancelAlarm?.();
  }

  #withdraw(task: Task): void {
    task.cancelAlarm?.();
    this.#pools.get(poolName(task.effect))?.ready.delete(task);
  }

  #offer(task: Task, dueAt: number | null): void {
    const { clock } = this.#context;
    const { effect } = task;
    this.#withdraw(task);
    if (task.running || !isLive(task.row) || this.#closing.signal.aborted) return;
    if (isFileEffect(effect) && this.#fileLines.get(effect.instance)?.[0] !== task) return;
    if (dueAt !== null && dueAt > clock.now()) {
      task.cancelAlarm = clock.at(dueAt, () => this.#offer(task, null));
      return;
    }
    const name = poolName(effect);
    const pool = this.#pools.get(name) ?? { ready: new Set(), running: 0 };
    this.#pools.set(name, pool);
    pool.ready.add(task);
    this.#pump(name);
  }

  #pump(name: string): void {
    const pool = this.#pools.get(name);
    if (!pool || this.#closing.signal.aborted || (!OWN_WORK.has(name) && !this.#handlers)) return;
    for (const task of pool.ready) {
      if (pool.running >= AT_ONCE) return;
      pool.ready.delete(task);
      pool.running++;
      const attempt = this.#attempt(task).finally(() => {
        pool.running--;
        this.#pump(name);
      });
      void this.#context.activity.track(attempt);
    }
  }

  async #attempt(task: Task): Promise<void> {
    const context = this.#context;
    const { id, instance } = task.row;
    const { signal } = this.#closing;
    task.running = true;
    try {
      const engine = context.writer.turns?.engine;
      const inOrder = ({ body }: QueueTable) => isFileEffect(JSON.parse(body));
      const turn = engine && (await turnOfEffect(context.workspace.reader, engine, task.row, inOrder));
      if (turn === 'never') return this.forget(id);
      if (turn === 'later') return this.#putOff(task, WAIT_FOR_PEER);
      const sequel = await perform(context, task.effect, this.#handlers, { key: `${instance}-${id}`, signal });
      await context.writer.write(
        async (session) => {
          const { numDeletedRows } = await session.db
            .deleteFrom('T_Queue')
            .where('id', '=', id)
            .executeTakeFirstOrThrow();
          return numDeletedRows > 0 ? sequel(session) : [];
        },
        (commands) => {
          this.forget(id);
          context.adopt(commands);
        },
      );
      if (isFileEffect(task.effect)) context.changes.touch('zones');
    } catch (error) {
      if (!signal.aborted) await this.#fail(task, error);
    }
    context.changes.touch('queues');
  }

  async #fail(task: Task, error: unknown): Promise<void> {
    const { writer, clock, catalog, report } = this.#context;
    report(error);
    if (error instanceof DatabaseAway) return this.#putOff(task, WAIT_FOR_DATABASE);
    try {
      await writer.write(
        async ({ db }) => {
          const row = failedRow(task.row, error, catalog.settings.errorQueues, clock.now());
          const { id, state, attempts, dueAt, errors } = row;
          const update = db.updateTable('T_Queue').set({ state, attempts, dueAt, errors }).where('id', '=', id);
          return (await update.executeTakeFirstOrThrow()).numUpdatedRows > 0 ? row : undefined;
        },
        (row) => {
          task.running = false;
          if (row?.state === 'dead') this.#context.changes.events.emit('dead');
          if (row) this.adopt(row);
          else this.forget(task.row.id);
        },
      );
    } catch (unrecorded) {
      report(unrecorded);
      this.#putOff(task, WAIT_FOR_DATABASE);
    }
  }

  /** Counts no attempt. */
  #putOff(task: Task, delay: number): void {
    task.running = false;
    this.#offer(task, this.#context.clock.now() + delay);
  }
}
