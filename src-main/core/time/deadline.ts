import type { DeadlineSetting } from '../flow/schema.ts';
import type { Instance, Visit } from '../instance.ts';
import { own } from '../names.ts';
import { isMoving } from '../tree/waits.ts';
import { type Located, visitsIn } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { addSpan, endOfDate } from './calendar.ts';

/** Sets a new visit's deadline, and moves one that follows a date field or the urgency when that has changed. */
export function planDeadline(doc: Doc, { visit }: Located): void {
  const { before, instance, world, flow } = doc;
  const setting = flow.settings(visit.status).deadline;
  if (!setting || visit.deadline?.extended || (visit.deadline && !setting.field && !setting.byUrgency)) return;
  const date = dateFor(instance, setting);
  // A date is not put off by a suspension that ended before it was written.
  const isNewDate = date !== undefined && date !== (before && dateFor(before, setting));
  const from = (isNewDate ? undefined : visit.deadline?.from) ?? visit.since - (instance.pausedFor ?? 0);
  const span = setting.byUrgency?.[instance.urgency] ?? setting.after;
  const instant = date !== undefined ? endOfDate(world.timeZone, date) : span && addSpan(world, visit.since, span);
  const due = instant === undefined ? undefined : instant - (visit.since - from);
  if (visit.deadline && visit.deadline.due === due) return;
  visit.deadline = { from, due };
  if (due !== undefined) visit.deadline = { from, due, next: Math.min(due, ...remindersToCome(doc, setting, due)) };
}

function dateFor({ fields }: Instance, { field }: DeadlineSetting = {}): string | undefined {
  const date = field === undefined ? undefined : own(fields, field);
  return typeof date === 'string' ? date : undefined;
}

/**
 * Gives visits that have been put back the time that they had left when they `went`, so that a deadline never decides
 * what nobody could act on. A date from the form stands.
 */
export function putOffDeadlines(
  { instance, world, flow }: Doc,
  top: Visit | undefined,
  went: { at: number; pausedFor?: number },
): void {
  const away = Math.max(0, world.now - (instance.pausedFor ?? 0) - (went.at - (went.pausedFor ?? 0)));
  for (const visit of visitsIn(top)) {
    const { deadline } = visit;
    if (!deadline || (!deadline.extended && dateFor(instance, flow.settings(visit.status).deadline))) continue;
    const { from, due, next } = deadline;
    visit.deadline = { ...deadline, from: from + away, due: due && due + away, next: next && next + away };
  }
}

/** A child that has stood still with its parent's visit since then is put off as if suspended, unless it still stands. */
export function restartClocks({ instance, world }: Doc, since: number): void {
  if (isMoving(instance) && world.now > since) instance.pausedFor = (instance.pausedFor ?? 0) + world.now - since;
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
