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
  added: [instance: string, visit: number, page: number, seats: string][];
}

/** Seats are never mutated, so a page whose seats are the same objects has not changed. */
export function notePageChanges(stored: Instance | undefined, current: Instance, changes: PageChanges): void {
  const visits = new Map<number, { was: readonly Seat[]; is: readonly Seat[] }>();
  for (const { id, seats } of stored ? pagedVisits(stored) : []) visits.set(id, { was: seats, is: [] });
  for (const { id, seats } of pagedVisits(current)) visits.set(id, { was: visits.get(id)?.was ?? [], is: seats });
  for (const [visit, { was, is }] of visits) {
    for (let page = 0; page * PAGE < Math.max(was.length, is.length); page++) {
      const before = was.slice(page * PAGE, (page + 1) * PAGE);
      const after = is.slice(page * PAGE, (page + 1) * PAGE);
      if (before.length === after.length && after.every((seat, index) => seat === before[index])) continue;
      if (before.length) changes.removed.push([current.id, visit, page]);
      if (after.length) changes.added.push([current.id, visit, page, JSON.stringify(after)]);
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
