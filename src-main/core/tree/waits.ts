import type { WorkItem } from '../decision.ts';
import { hasEnded, type Instance, type Seat, type SubflowVisit, type TaskVisit, type Visit } from '../instance.ts';
import { findVisit, openVisits, openVisitsOf } from './walk.ts';

/** Whether its seats can be work items. A suspended instance keeps them; only its clocks and calls stop. */
export const isLive = (instance: Instance): boolean => !hasEnded(instance) && !instance.parked;
export const isMoving = (instance: Instance): boolean => isLive(instance) && instance.state !== 'suspended';

export const partId = (instance: Pick<Instance, 'id'>, number: number): string => `${instance.id}.${number}`;
export const instanceOfItem = (item: string): string => item.slice(0, Math.max(0, item.lastIndexOf('.')));

export const holderOf = (seat: Seat): string => seat.delegate ?? seat.person;

export function capacityOf(seat: Seat): WorkItem['capacity'] {
  if (seat.delegate !== undefined) return 'delegate';
  return seat.assists ? 'assistant' : undefined;
}

/** Tells whose turn it is in a visit. */
export function turnsIn({ seats, mode, claimedBy }: TaskVisit): (seat: Seat) => boolean {
  if (claimedBy !== undefined) return ({ id }) => id === claimedBy;
  if (mode === 'inTurn') {
    const first = seats.find(({ vote }) => !vote);
    return (seat) => seat === first;
  }
  let unsent: Set<number> | undefined;
  const isUnsent = (id: number) => {
    unsent ??= new Set(seats.filter(({ vote }) => !vote).map((seat) => seat.id));
    return unsent.has(id);
  };
  return ({ vote, after }) => !vote && !after?.some(isUnsent);
}

export function workItemOf(
  instance: Instance,
  visit: TaskVisit,
  seat: Seat,
  item: NonNullable<Seat['item']>,
): WorkItem {
  return {
    id: partId(instance, item.number),
    number: item.number,
    instance: instance.id,
    person: holderOf(seat),
    status: visit.status,
    capacity: capacityOf(seat),
    sender: seat.delegate === undefined ? (seat.addedBy ?? visit.sender?.person) : seat.person,
    since: item.since,
  };
}

/** With `limit`, only the first so many. */
export function workItems(instance: Instance, limit = Number.POSITIVE_INFINITY): WorkItem[] {
  const items: WorkItem[] = [];
  for (const { visit } of openVisitsOf(instance, 'task')) {
    for (const seat of visit.seats) {
      if (items.length >= limit) return items;
      if (seat.item) items.push(workItemOf(instance, visit, seat, seat.item));
    }
  }
  return items;
}

export function deadlinesOf(instance: Instance): { visit: number; at: number }[] {
  if (!isMoving(instance)) return [];
  return openVisits(instance).flatMap(({ visit: { id, deadline } }) =>
    deadline?.next === undefined ? [] : [{ visit: id, at: deadline.next + (instance.pausedFor ?? 0) }],
  );
}

/** The engine owes it its `generated` files, a call's `answer`, or a `continue` now that its children have ended. */
export const awaitsEngine = (visit: Visit): boolean =>
  visit.generating === true ||
  visit.kind === 'call' ||
  (visit.kind === 'subflow' && visit.children.every(({ outcome }) => outcome !== undefined));

export function isWaitingOn(instance: Instance, visit: number): boolean {
  const found = isMoving(instance) ? findVisit(instance, visit) : undefined;
  return found !== undefined && awaitsEngine(found.visit);
}

export const outcomesOf = ({ children }: SubflowVisit): string[] => children.flatMap(({ outcome }) => outcome ?? []);

/** The children that these visits are waiting for. */
export function runningChildren(visits: readonly Visit[]): string[] {
  return visits.flatMap((visit) =>
    visit.kind === 'subflow'
      ? visit.children.flatMap(({ instance, outcome }) => (instance && outcome === undefined ? [instance] : []))
      : [],
  );
}
