import type { Branch, Instance, Seat, TaskVisit } from '../core/instance.ts';
import type { SeatPageTable } from './tables.ts';

/** A visit with more seats than this keeps them in pages, so that a vote rewrites one page and not all of them. */
const PAGE = 32;

function taskVisits({ at }: Branch, found: TaskVisit[] = []): TaskVisit[] {
  if (at?.kind === 'task') found.push(at);
  else if (at?.kind === 'split') for (const branch of at.branches) taskVisits(branch, found);
  return found;
}

const pagedVisits = (instance: Instance) => taskVisits(instance.root).filter(({ seats }) => seats.length > PAGE);

function withoutPages(branch: Branch): Branch {
  const { at } = branch;
  if (at?.kind === 'split') return { ...branch, at: { ...at, branches: at.branches.map(withoutPages) } };
  return at?.kind === 'task' && at.seats.length > PAGE ? { ...branch, at: { ...at, seats: [] } } : branch;
}

export function bodyOf(instance: Instance): string {
  return JSON.stringify(pagedVisits(instance).length ? { ...instance, root: withoutPages(instance.root) } : instance);
}

export interface PageChanges {
  removed: [instance: string, visit: number, page: number][];
  changed: [seats: string, instance: string, visit: number, page: number][];
  added: [instance: string, visit: number, page: number, seats: string][];
}

/** Seats are never mutated, so a page whose seats are the same objects has not changed. */
function samePage(was: readonly Seat[], is: readonly Seat[], from: number): boolean {
  const end = Math.min(from + PAGE, is.length);
  if (end !== Math.min(from + PAGE, was.length)) return false;
  for (let index = from; index < end; index++) if (!Object.is(was[index], is[index])) return false;
  return true;
}

export function notePageChanges(stored: Instance | undefined, current: Instance, changes: PageChanges): void {
  const visits = new Map<number, { was: readonly Seat[]; is: readonly Seat[] }>();
  for (const { id, seats } of stored ? pagedVisits(stored) : []) visits.set(id, { was: seats, is: [] });
  for (const { id, seats } of pagedVisits(current)) visits.set(id, { was: visits.get(id)?.was ?? [], is: seats });
  for (const [visit, { was, is }] of visits) {
    for (let from = 0; from < Math.max(was.length, is.length); from += PAGE) {
      if (samePage(was, is, from)) continue;
      const key = [current.id, visit, from / PAGE] as const;
      const seats = JSON.stringify(is.slice(from, from + PAGE));
      if (from >= is.length) changes.removed.push([...key]);
      else if (from >= was.length) changes.added.push([...key, seats]);
      else changes.changed.push([seats, ...key]);
    }
  }
}

export const needsPages = (instance: Instance): boolean => taskVisits(instance.root).some(({ seats }) => !seats.length);

/** Completes an instance that has just been parsed. `pages` are in order. */
export function restorePages(instance: Instance, pages: readonly SeatPageTable[]): void {
  const byVisit = Map.groupBy(pages, ({ visit }) => visit);
  for (const visit of taskVisits(instance.root)) {
    visit.seats = byVisit.get(visit.id)?.flatMap(({ seats }) => JSON.parse(seats) as Seat[]) ?? visit.seats;
  }
}
