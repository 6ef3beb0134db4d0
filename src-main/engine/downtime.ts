import { wouldActOnDeadline } from '../core/actions/deadline.ts';
import { refusal } from '../core/refusals/refusal.ts';
import { findVisit } from '../core/tree/walk.ts';
import type { Session } from '../store/bulk.ts';
import { readInstances } from '../store/instances.ts';
import type { DeadlineTable, QueueTable } from '../store/tables.ts';
import type { Context } from './context.ts';
import { entriesOn } from './entries.ts';
import { systemRow } from './job.ts';

/** A restart or an upgrade is not downtime. */
export const LATEST_ON_TIME = 5 * 60_000;

const ENTRY = ['engine', 'downtime'] as const;

interface Downtime {
  from: number;
  until: number;
}

/**
 * Any running engine fires a deadline when it is due, so one that is found long overdue shows that none was running.
 * The period is stored, since another engine may be the one to fire the rest of it.
 */
export async function noteDowntime(context: Context, { db }: Session, earliest: number): Promise<void> {
  const downtime: Downtime = { from: earliest, until: context.clock.now() };
  if (downtime.until - earliest > LATEST_ON_TIME) await entriesOn(db, context).put(...ENTRY, downtime);
}

/** The commands for deadlines that are due. One that would act on a holder who had no engine to answer is held. */
export async function deadlineRows(context: Context, session: Session, due: DeadlineTable[]): Promise<QueueTable[]> {
  const downtime = due.length > 0 ? await entriesOn(session.db, context).get<Downtime>(...ENTRY) : undefined;
  const missed = due.filter(({ at }) => downtime && downtime.from <= at && at <= downtime.until);
  const instances = await readInstances(session, [...new Set(missed.map(({ instance }) => instance))]);

  function isHeld(deadline: DeadlineTable): boolean {
    const instance = missed.includes(deadline) && instances.find(({ id }) => id === deadline.instance);
    if (!instance || !downtime) return false;
    const flow = context.catalog.flow(instance.flow, instance.version);
    const visit = findVisit(instance, deadline.visit)?.visit;
    if (!flow || !visit || visit.since >= downtime.until) return false;
    return wouldActOnDeadline(flow, visit) && visit.deadline?.next === visit.deadline?.due;
  }

  return due.map((deadline) => {
    const row = systemRow(context, { action: 'deadline', instance: deadline.instance, visit: deadline.visit });
    if (!isHeld(deadline)) return row;
    return { ...row, state: 'refused', dueAt: null, refusal: JSON.stringify(refusal('held-after-downtime')) };
  });
}
