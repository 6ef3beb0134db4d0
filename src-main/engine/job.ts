import type { AnyCommand, UnnamedSystemCommand } from '../core/command.ts';
import type { CallEffect } from '../core/decision.ts';
import { insertQueueRows, waitingRow } from '../store/queue-rows.ts';
import type { QueueTable } from '../store/tables.ts';
import { type Answer, type Caller, ENGINE } from './answer.ts';
import type { Context } from './context.ts';
import type { Sequel } from './effects.ts';

/** The body of a command's row in the queue. */
export interface StoredCommand {
  command: AnyCommand;
  caller: Caller;
  /** The call that an `answer` came from. */
  call?: CallEffect;
}

/** A command on its way through the engine. */
export interface Job extends StoredCommand {
  /** Rises in the order of arrival, and in SQLite is its row's id once it is stored. */
  id: number;
  arrivedAt: number;
  /** Once it is stored. */
  row?: QueueTable;
  /** It is not tried before this. */
  dueAt?: number;
  /** It is to be stored and answered `queued`, not applied yet. */
  deferred?: boolean;
  /** Until it is answered. */
  waiter?: { digest: string; resolve(answer: Answer): void; reject(error: unknown): void };
}

export function jobOf(row: QueueTable): Job {
  return {
    ...(JSON.parse(row.body) as StoredCommand),
    id: row.id,
    arrivedAt: row.storedAt,
    row,
    dueAt: row.dueAt ?? undefined,
  };
}

/** The row for a command that the engine sends itself. */
export function systemRow({ sequence, clock }: Context, command: UnnamedSystemCommand, call?: CallEffect): QueueTable {
  const id = sequence.next();
  const body: StoredCommand = { command: { ...command, id: `${command.action}-${id}` }, caller: ENGINE, call };
  return waitingRow(id, 'command', command.instance, body, clock.now());
}

/** Brings an effect's result back to its document. */
export function storingCommand(context: Context, command: UnnamedSystemCommand, call?: CallEffect): Sequel {
  return async (session) => {
    const rows = [systemRow(context, command, call)];
    await insertQueueRows(session, rows);
    return rows;
  };
}
