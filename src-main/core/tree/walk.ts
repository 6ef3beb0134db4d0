import type { Branch, Instance, Seat, SplitVisit, Visit } from '../instance.ts';

/** A branch, with the way up to the root. */
export interface Site {
  branch: Branch;
  depth: number;
  above?: { site: Site; split: SplitVisit };
}

export interface Located<Kind extends Visit = Visit> {
  site: Site;
  visit: Kind;
}

export const rootOf = ({ root }: Pick<Instance, 'root'>): Site => ({ branch: root, depth: 0 });

export const below = (site: Site, split: SplitVisit, branch: Branch): Site => ({
  branch,
  depth: site.depth + 1,
  above: { site, split },
});

/** The site and all the branches under it. What a direct return has parked is not among them. */
export function sitesUnder(site: Site, found: Site[] = []): Site[] {
  found.push(site);
  const { at } = site.branch;
  if (at?.kind === 'split') for (const branch of at.branches) sitesUnder(below(site, at, branch), found);
  return found;
}

export function visitsUnder(top: Site): Located[] {
  const visits: Located[] = [];
  for (const site of sitesUnder(top)) if (site.branch.at) visits.push({ site, visit: site.branch.at });
  return visits;
}

export const openVisits = (instance: Pick<Instance, 'root'>): Located[] => visitsUnder(rootOf(instance));

export function openVisitsOf<Kind extends Visit['kind']>(instance: Pick<Instance, 'root'>, kind: Kind) {
  return openVisits(instance).filter(
    (located): located is Located<Extract<Visit, { kind: Kind }>> => located.visit.kind === kind,
  );
}

export const findVisit = (instance: Pick<Instance, 'root'>, id: number): Located | undefined =>
  openVisits(instance).find(({ visit }) => visit.id === id);

/** A visit and those in its branches; with `parked`, also what they have set aside. */
export function visitsIn(visit: Visit | undefined, { parked = false } = {}): Visit[] {
  if (!visit) return [];
  const holders = visit.kind === 'split' ? visit.branches : visit.kind === 'task' && parked ? visit.parked?.levels : [];
  return [visit, ...(holders ?? []).flatMap(({ at }) => visitsIn(at, { parked }))];
}

/** Wherever 经办 is kept: the instance itself, and its branches, parked or not. */
export function everyMemoryOf(instance: Instance): Pick<Branch, 'handled'>[] {
  const visits = visitsIn(instance.root.at, { parked: true });
  return [instance, ...visits.flatMap((visit) => (visit.kind === 'split' ? visit.branches : []))];
}

/** The site, then each one above it. */
export function chainOf(site: Site): Site[] {
  return site.above ? [site, ...chainOf(site.above.site)] : [site];
}

/** Branches, visits and scopes are changed in place, so they are copied. All else is replaced whole, and is shared. */
export function copyBranch(branch: Branch): Branch {
  const copy = { ...branch };
  if (branch.at) copy.at = copyVisit(branch.at);
  if (branch.scope) copy.scope = { ...branch.scope };
  return copy;
}

export function copyVisit<Kind extends Visit>(visit: Kind): Kind {
  return visit.kind === 'split' ? { ...visit, branches: visit.branches.map(copyBranch) } : { ...visit };
}

export const withoutItem = ({ item: _, ...seat }: Seat): Seat => seat;

/** A copy to put back in the tree. Its work items were closed meanwhile, so they will get new numbers. */
export function reopened(visit: Visit | undefined): Visit | undefined {
  const copy = visit && copyVisit(visit);
  for (const one of visitsIn(copy)) if (one.kind === 'task') one.seats = one.seats.map(withoutItem);
  return copy;
}
