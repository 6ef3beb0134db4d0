import type { DeadlineSetting } from '../flow/schema.ts';
import type { Visit } from '../instance.ts';
import { own } from '../names.ts';
import type { Located } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { addSpan, endOfDate } from './calendar.ts';

/** Sets a new visit's deadline, and moves one that follows a date field or the urgency when that has changed. */
export function planDeadline(doc: Doc, { visit }: Located): void {
  const { instance, world, flow } = doc;
  const setting = flow.settings(visit.status).deadline;
  if (!setting || visit.deadline?.extended || (visit.deadline && !setting.field && !setting.byUrgency)) return;
  const from = visit.deadline?.from ?? visit.since - (instance.pausedFor ?? 0);
  const date = setting.field === undefined ? undefined : own(instance.fields, setting.field);
  const span = setting.byUrgency?.[instance.urgency] ?? setting.after;
  const instant =
    typeof date === 'string' ? endOfDate(world.timeZone, date) : span && addSpan(world, visit.since, span);
  const due = instant === undefined ? undefined : instant - (visit.since - from);
  if (visit.deadline && visit.deadline.due === due) return;
  visit.deadline = { from, due };
  if (due !== undefined) visit.deadline = { from, due, next: Math.min(due, ...remindersToCome(doc, setting, due)) };
}

/** Moves past the alarm that has rung, and tells whether it was the deadline itself. Missed reminders ring only once. */
export function ring(doc: Doc, visit: Visit, setting: DeadlineSetting): boolean {
  const { from, due, next } = visit.deadline ?? {};
  if (from === undefined || due === undefined || next === undefined) return false;
  const toCome = [...(next < due ? [due] : []), ...remindersToCome(doc, setting, due)];
  visit.deadline = { ...visit.deadline, from, next: toCome.length > 0 ? Math.min(...toCome) : undefined };
  return next === due;
}

export function remindersToCome({ world, instance }: Doc, { reminders = [] }: DeadlineSetting, due: number): number[] {
  const paused = instance.pausedFor ?? 0;
  return reminders
    .map((one) =>
      'before' in one ? addSpan(world, due + paused, one.before, -1) : addSpan(world, due + paused, one.after),
    )
    .filter((instant) => instant > world.now)
    .map((instant) => instant - paused);
}
