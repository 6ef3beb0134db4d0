import type { CallEffect, ContinueEffect, Effect, TextMessageEffect } from '../core/decision.ts';
import { isWaitingOn } from '../core/tree/waits.ts';
import { bulkDelete, bulkInsert, type Session } from '../store/bulk.ts';
import { insertQueueRows } from '../store/queue-rows.ts';
import type { QueueTable } from '../store/tables.ts';
import { carryOut } from '../zones/place.ts';
import { type FileEffect, planOf, zonesRead } from '../zones/plan.ts';
import { type Context, readRows } from './context.ts';
import { systemRow } from './job.ts';

export type OutboxEffect = Exclude<Effect, ContinueEffect>;

export interface Delivery {
  /** The same on every attempt. */
  key: string;
  /** Aborted when the engine closes. That attempt is not counted. */
  signal: AbortSignal;
}

/** A handler that rejects sends its effect up the error queues. Each must set its own time limit. */
export interface Handlers {
  /** Resolves to the fields that the answer sets. */
  call(effect: CallEffect, delivery: Delivery): Promise<Record<string, unknown> | undefined>;
  textMessage(effect: TextMessageEffect, delivery: Delivery): Promise<void>;
}

/** Written in the transaction that takes the effect out of the outbox. It gives the commands that it stored. */
export type Sequel = (session: Session) => Promise<QueueTable[]>;
const NOTHING: Sequel = async () => [];

const deleteFiles = bulkDelete('T_File', ['instance', 'zone', 'path']);
const insertFiles = bulkInsert('T_File', ['instance', 'zone', 'path', 'name', 'content', 'size', 'department', 'at']);

export const isFileEffect = (effect: OutboxEffect): effect is FileEffect =>
  effect.kind === 'files' || effect.kind === 'mailFiles';

async function placeFiles({ workspace, clock }: Context, effect: FileEffect): Promise<Sequel> {
  const placed = await workspace.reader
    .selectFrom('T_File')
    .selectAll()
    .where('instance', '=', effect.instance)
    .where('zone', 'in', zonesRead(effect))
    .execute();
  const plan = planOf(effect, placed, workspace.settings.timeZone, clock.now());
  await carryOut(workspace, effect, plan);
  return async (session) => {
    await deleteFiles(
      session,
      plan.remove.map(({ instance, zone, path }) => [instance, zone, path]),
    );
    await insertFiles(
      session,
      plan.add.map((one) => [
        one.instance,
        one.zone,
        one.path,
        one.name,
        one.content,
        one.size,
        one.department,
        one.at,
      ]),
    );
    return [];
  };
}

async function call(context: Context, effect: CallEffect, handlers: Handlers, signal: AbortSignal): Promise<Sequel> {
  const { instance, visit, key } = effect;
  const caller = await readRows(context, (rows) => rows.run(() => rows.instance(instance)));
  if (!caller || !isWaitingOn(caller, visit)) return NOTHING;
  const fields = await handlers.call(effect, { key, signal });
  return async (session) => {
    const rows = [systemRow(context, { action: 'answer', instance, visit, fields }, effect)];
    await insertQueueRows(session, rows);
    return rows;
  };
}

export async function perform(
  context: Context,
  effect: OutboxEffect,
  handlers: Handlers | undefined,
  delivery: Delivery,
): Promise<Sequel> {
  if (isFileEffect(effect)) return placeFiles(context, effect);
  if (!handlers || effect.kind === 'generate') throw new Error(`Nothing handles a ${effect.kind} effect`);
  if (effect.kind === 'call') return call(context, effect, handlers, delivery.signal);
  await handlers.textMessage(effect, delivery);
  return NOTHING;
}
