import { hash } from 'node:crypto';
import { type BizRecord, isUnsettled, STATES } from './record.ts';

/** What became of a command id. */
export type Fate =
  | { result: 'applied'; instance: string }
  | { result: 'refused'; code: string; message: string }
  | { result: 'abandoned' | 'queued' | 'spooled' | 'dead' }
  | { result: 'unanswered'; message: string };

/** The engine, as one business system knows it. */
export interface Gateway {
  send(command: Record<string, unknown>): Promise<Fate>;
  settle(id: string): Promise<Fate>;
}

/** Stores a record, unless a later one of its task is there. */
export type Keep = (record: BizRecord) => Promise<void>;

export function settledBy(record: BizRecord, fate: Fate): BizRecord {
  switch (fate.result) {
    case 'applied': {
      const state = record.attempt === 0 ? STATES.normal : STATES.resubmitted;
      return { ...record, state, instance: record.instance ?? fate.instance, code: null, message: null };
    }
    case 'refused':
      return { ...record, state: STATES.failed, code: fate.code, message: fate.message };
    case 'abandoned':
      return { ...record, state: STATES.failed, code: fate.result, message: null };
    default:
      return { ...record, message: 'message' in fate ? fate.message : null };
  }
}

export async function settle(gateway: Gateway, keep: Keep, record: BizRecord): Promise<BizRecord> {
  if (!isUnsettled(record)) return record;
  const settled = settledBy(record, await gateway.settle(record.commandId));
  if (!isUnsettled(settled)) await keep(settled);
  return settled;
}

export async function send(gateway: Gateway, keep: Keep, record: BizRecord): Promise<BizRecord> {
  let fate = await gateway.send({ ...record.form, id: record.commandId });
  // Someone else has made this redo with another form, and what became of theirs is what counts.
  if (fate.result === 'refused' && fate.code === 'conflict' && record.attempt > 0) {
    fate = await gateway.settle(record.commandId);
  }
  const sent = settledBy(record, fate);
  await keep(sent);
  return sent;
}

/** Repeats the engine call of a failed record. The new id follows from the old, so two who redo at once send one command. */
export async function redo(gateway: Gateway, keep: Keep, record: BizRecord, changes = {}): Promise<BizRecord> {
  const last = await settle(gateway, keep, record);
  if (last.state !== STATES.failed || isUnsettled(last)) return last;
  const attempt = last.attempt + 1;
  const commandId = `redo-${attempt}-${hash('sha256', last.id).slice(0, 32)}`;
  const form = { ...last.form, ...changes };
  const next = { ...last, attempt, commandId, form, state: STATES.unknown, code: null, message: null };
  await keep(next);
  return send(gateway, keep, next);
}
