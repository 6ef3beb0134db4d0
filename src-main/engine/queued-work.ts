import type { AnyCommand } from '../core/command.ts';
import type { Instance } from '../core/instance.ts';
import { deadlinesOf, isWaitingOn } from '../core/tree/waits.ts';
import type { QueueTable } from '../store/tables.ts';
import type { OutboxEffect } from './effects.ts';

/** What a row of the queue is to do. */
export type QueuedWork = AnyCommand | OutboxEffect;

export function workOf(row: QueueTable): QueuedWork {
  const body = JSON.parse(row.body);
  return row.kind === 'command' ? body.command : body;
}

export const isDeadline = (work: QueuedWork): boolean => 'action' in work && work.action === 'deadline';

/** Whether one of the instance's visits still needs it: a deadline that is due, or what the visit waits on. */
export function isAwaited(work: QueuedWork, instance: Instance, now: number): boolean {
  if (!('visit' in work)) return false;
  if (!isDeadline(work)) return isWaitingOn(instance, work.visit);
  return deadlinesOf(instance).some(({ visit, at }) => visit === work.visit && at <= now);
}
