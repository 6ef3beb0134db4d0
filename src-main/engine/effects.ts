import type { CallEffect, ContinueEffect, Effect, TextMessageEffect } from '../core/decision.ts';
import { isWaitingOn } from '../core/tree/waits.ts';
import type { Session } from '../store/bulk.ts';
import type { QueueTable } from '../store/tables.ts';
import { carryOut } from '../zones/place.ts';
import { type FileEffect, planOf, zonesRead } from '../zones/plan.ts';
import { recordPlan } from '../zones/rows.ts';
import { explainTrouble } from '../zones/trouble.ts';
import { capture } from './captures.ts';
import { type Context, readInstance } from './context.ts';
import { generate } from './generate/generate.ts';
import { storingCommand } from './job.ts';
import type { NoticeEffect } from './notices/schema.ts';

export type OutboxEffect = Exclude<Effect, ContinueEffect> | NoticeEffect;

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

export const isFileEffect = (effect: OutboxEffect): effect is FileEffect =>
  effect.kind === 'files' || effect.kind === 'mailFiles';

async function placeFiles({ workspace, contents, clock, faults }: Context, effect: FileEffect): Promise<Sequel> {
  faults.check('zones');
  await contents.requirePresent();
  const placed = await workspace.reader
    .selectFrom('T_File')
    .selectAll()
    .where('instance', '=', effect.instance)
    .where('zone', 'in', zonesRead(effect))
    .execute();
  const plan = planOf(effect, placed, workspace.settings.timeZone, clock.now());
  await carryOut(workspace, effect, plan);
  return async (session) => {
    await recordPlan(session, effect, plan, clock.now());
    return [];
  };
}

async function call(context: Context, effect: CallEffect, handlers: Handlers, signal: AbortSignal): Promise<Sequel> {
  const { instance, visit, key } = effect;
  const caller = await readInstance(context, instance);
  if (!caller || !isWaitingOn(caller, visit)) return NOTHING;
  const fields = await handlers.call(effect, { key, signal });
  return storingCommand(context, { action: 'answer', instance, visit, fields }, effect);
}

export async function perform(
  context: Context,
  effect: OutboxEffect,
  handlers: Handlers | undefined,
  delivery: Delivery,
): Promise<Sequel> {
  if (isFileEffect(effect)) return placeFiles(context, effect).catch(explainTrouble);
  if (effect.kind === 'generate') return (await generate(context, effect).catch(explainTrouble)) ?? NOTHING;
  // Whatever is below this line leaves the workspace.
  if (context.catalog.settings.mode === 'test') return capture(context, effect);
  if (!handlers) throw new Error(`Nothing handles a ${effect.kind} effect`);
  if (effect.kind === 'call') return call(context, effect, handlers, delivery.signal);
  context.faults.check('gateway');
  await (effect.kind === 'notice' ? context.notify(effect, delivery) : handlers.textMessage(effect, delivery));
  return NOTHING;
}
