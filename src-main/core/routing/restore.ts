import type { Branch } from '../instance.ts';
import { listOf } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { holderOf } from '../tree/waits.ts';
import { reopened, type Site, visitsUnder } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';

/** Puts a branch where it once was. What it has written since stays. */
export function putBack(doc: Doc, site: Site, { at, path, arrival }: Pick<Branch, 'at' | 'path' | 'arrival'>): void {
  doc.vacate(site);
  Object.assign(site.branch, { at: reopened(at), path, arrival });
}

/** Logs where a branch that has been put back is waiting. */
export function announce(doc: Doc, top: Site): void {
  checkHoldersCleared(doc, top);
  for (const { visit } of visitsUnder(top)) {
    const people = visit.kind === 'task' ? visit.seats.filter(({ vote }) => !vote).map(holderOf) : undefined;
    if (visit.kind !== 'split') doc.logMove({ status: visit.status, people });
  }
}

/** Nobody may come to hold a document above their clearance, by a change of its secrecy or by its coming back. */
export function checkHoldersCleared({ instance, world: { directory } }: Doc, top: Site): void {
  // A seat that has only asked for a direct return to be brought back can still be reopened.
  const holders = visitsUnder(top).flatMap(({ visit }) => {
    if (visit.kind === 'subflow')
      return visit.children.filter(({ outcome }) => outcome === undefined).map(({ person }) => person);
    return visit.kind === 'task'
      ? visit.seats
          .filter(({ vote }) => vote?.disposal === undefined)
          .flatMap(({ person, delegate }) => [person, ...listOf(delegate)])
      : [];
  });
  const under = [...new Set(holders)]
    .flatMap((id) => directory.person(id) ?? [])
    .filter(({ clearance }) => clearance < instance.secrecy);
  if (under.length > 0)
    refuse(
      'holder-not-cleared',
      under
        .slice(0, 10)
        .map(({ name }) => name)
        .join(', '),
    );
}
