import { dequal } from 'dequal';
import { type AnyCommand, type Command, isSystemCommand } from '../core/command.ts';
import type { Refusal } from '../core/refusals/refusal.ts';
import { bulkSelect, type Session } from '../store/bulk.ts';
import { updateCommands } from '../store/command-rows.ts';
import { FamilyRows } from '../store/family-rows.ts';
import { type Attempt, deleteQueueRows, insertQueueRows } from '../store/queue-rows.ts';
import type { Settings } from '../store/settings.ts';
import type { CommandResult, QueueKind, QueueState, QueueTable } from '../store/tables.ts';
import { type AuditNote, auditedWrite, type By } from './audit.ts';
import type { Context } from './context.ts';
import { isFileEffect, type OutboxEffect } from './effects.ts';
import type { StoredCommand } from './job.ts';
import type { CommandLoop } from './loop.ts';
import type { Outbox } from './outbox.ts';
import { isAwaited, workOf } from './queued-work.ts';

export interface QueueEntry {
  id: number;
  kind: QueueKind;
  state: QueueState;
  /** While `retrying`, the number of its error queue. */
  attempts: number;
  storedAt: number;
  dueAt?: number;
  /** With its title and secrecy. The command or effect is as secret as the instance is. */
  instance?: string;
  title?: string;
  secrecy?: number;
  command?: AnyCommand;
  caller?: string;
  effect?: OutboxEffect;
  errors: Attempt[];
  refusal?: Refusal;
  canRetry: boolean;
  canEdit: boolean;
}

export interface QueueFilter {
  state?: QueueState;
  /** An error queue's number, with the state `retrying`. */
  attempts?: number;
  /** True for effects only, false for commands only. */
  outbox?: boolean;
  instance?: string;
  ids?: readonly number[];
  cursor?: number;
  limit?: number;
}

/** How many were retried or discarded, and how many were left as they were. */
export interface Handled {
  done: number;
  kept: number;
}

const selectRows = bulkSelect((db, ids: number[]) => db.selectFrom('T_Queue').selectAll().where('id', 'in', ids));

const storedOf = (row: QueueTable): StoredCommand | undefined =>
  row.kind === 'command' ? JSON.parse(row.body) : undefined;

/** A person's refused command is final. The engine's own may be refused for a cause that an admin can mend. */
function canRetry(row: QueueTable): boolean {
  const command = row.state === 'refused' && storedOf(row)?.command;
  return command ? isSystemCommand(command) : row.state !== 'waiting';
}

/** Only a person's command that has failed. An imported one holds more than a command can be given. */
function canEdit(row: QueueTable): boolean {
  const command = storedOf(row)?.command;
  return command !== undefined && !isSystemCommand(command) && !command.imported && canRetry(row);
}

/** A refused answer is asked for again, since the same answer would be refused the same way. */
function retried(row: QueueTable): QueueTable {
  const call = row.state === 'refused' ? storedOf(row)?.call : undefined;
  const again = {
    ...row,
    state: 'waiting',
    dueAt: null,
    refusal: null,
    attempts: row.state === 'retrying' ? row.attempts : 0,
  } as const;
  return call ? { ...again, kind: 'call', body: JSON.stringify(call) } : again;
}

/** Without it, a document would wait for ever, or a zone would never match the database. */
function isNeeded(row: QueueTable, rows: FamilyRows, now: number): boolean {
  const work = workOf(row);
  if ('kind' in work && isFileEffect(work)) return true;
  const instance = 'visit' in work ? rows.instance(work.instance) : undefined;
  return instance !== undefined && isAwaited(work, instance, now);
}

function setResults(session: Session, rows: QueueTable[], result: CommandResult, now: number) {
  const stored = rows.flatMap((row) => (row.state === 'refused' ? [] : (storedOf(row) ?? [])));
  return updateCommands(
    session,
    stored.map(({ command, caller }) => [result, null, now, command.id, caller.id]),
  );
}

/** What an admin sees and does in the queues. */
export class Queues {
  readonly #context: Context;
  readonly #loop: CommandLoop;
  readonly #outbox: Outbox;

  constructor(context: Context, loop: CommandLoop, outbox: Outbox) {
    this.#context = context;
    this.#loop = loop;
    this.#outbox = outbox;
  }

  /** What is already in an error queue keeps its time, and goes on from there by the new delays. */
  async configure(change: (now: Settings) => Partial<Pick<Settings, 'errorQueues' | 'pausedLanes'>>, by: By) {
    const { catalog, writer, changes } = this.#context;
    await catalog.changeSettings((settings) => ({ ...settings, ...change(settings) }), by);
    await writer.exclusive(async () => this.#loop.steer());
    changes.touch('queues');
  }

  /** Oldest first. */
  async list({ state, attempts, outbox, instance, ids, cursor = 0, limit = 50 }: QueueFilter = {}) {
    let query = this.#context.workspace.reader
      .selectFrom('T_Queue as q')
      .leftJoin('T_Instance as i', 'i.id', 'q.instance')
      .selectAll('q')
      .select(['i.title', 'i.secrecy'])
      .where('q.id', '>', cursor);
    if (state) query = query.where('q.state', '=', state);
    if (attempts !== undefined) query = query.where('q.attempts', '=', attempts);
    if (outbox !== undefined) query = query.where('q.kind', outbox ? '<>' : '=', 'command');
    if (instance !== undefined) query = query.where('q.instance', '=', instance);
    if (ids) query = query.where('q.id', 'in', ids.length > 0 ? ids : [0]);
    const rows = await query
      .orderBy('q.id')
      .limit(limit + 1)
      .execute();
    const items = rows.slice(0, limit).map((row): QueueEntry => {
      const { id, kind, state, attempts, storedAt } = row;
      const stored = storedOf(row);
      return {
        ...{ id, kind, state, attempts, storedAt, dueAt: row.dueAt ?? undefined },
        ...{ instance: row.instance ?? undefined, title: row.title ?? undefined, secrecy: row.secrecy ?? undefined },
        ...(stored ? { command: stored.command, caller: stored.caller.id } : { effect: JSON.parse(row.body) }),
        errors: JSON.parse(row.errors),
        refusal: row.refusal === null ? undefined : JSON.parse(row.refusal),
        canRetry: canRetry(row),
        canEdit: canEdit(row),
      };
    });
    return { items, next: rows.length > limit ? items.at(-1)?.id : undefined };
  }

  /** Tries them now. A dead letter that fails again climbs the error queues from the first. */
  retry(ids: readonly number[], by: By): Promise<Handled> {
    return this.#takeOut({ by, action: 'queue.retry', detail: ids }, 'queued', canRetry, (rows) => rows.map(retried));
  }

  /**
   * Retries a command with another body, if it still has the body `was`. The document's log says that it was edited.
   * The audit list names the keys that changed, but not their values, which may be secret.
   */
  edit(id: number, was: Command, command: Command, by: By): Promise<Handled> {
    const keys = Object.keys({ ...was, ...command }) as (keyof Command)[];
    const subject = keys.filter((key) => !dequal(was[key], command[key])).join(', ');
    const isUnchanged = (row: QueueTable) => canEdit(row) && dequal(storedOf(row)?.command, was);
    return this.#takeOut({ by, action: 'queue.edit', subject, detail: [id] }, 'queued', isUnchanged, (rows) =>
      rows.map((row) => {
        const caller = { ...storedOf(row)?.caller, credential: `edited:${by.actor ?? by.credential}` };
        return { ...retried(row), body: JSON.stringify({ command, caller }) };
      }),
    );
  }

  /** A discarded command's id is abandoned. File effects are kept, and so is whatever a document still waits for. */
  discard(ids: readonly number[], by: By): Promise<Handled> {
    const isSpare = (row: QueueTable, family: FamilyRows) => !isNeeded(row, family, this.#context.clock.now());
    return this.#takeOut({ by, action: 'queue.discard', detail: ids }, 'abandoned', isSpare, () => []);
  }

  async #takeOut(
    note: AuditNote & { detail: readonly number[] },
    result: CommandResult,
    may: (row: QueueTable, family: FamilyRows) => boolean,
    putBack: (rows: QueueTable[]) => QueueTable[],
  ): Promise<Handled> {
    const context = this.#context;
    const ids = [...new Set(note.detail)];
    const { taken } = await auditedWrite(
      context,
      'queues',
      note,
      async (session) => {
        const family = new FamilyRows(session);
        const taken: QueueTable[] = [];
        for (const row of await selectRows(session, ids)) if (await family.run(() => may(row, family))) taken.push(row);
        const back = putBack(taken);
        await deleteQueueRows(
          session,
          taken.map(({ id }) => id),
        );
        await insertQueueRows(session, back);
        await setResults(session, taken, result, context.clock.now());
        return { taken, back };
      },
      ({ taken, back }) => {
        if (back.length === 0)
          for (const { id } of taken) for (const runner of [this.#loop, this.#outbox]) runner.forget(id);
        context.adopt(back);
      },
    );
    return { done: taken.length, kept: ids.length - taken.length };
  }
}
