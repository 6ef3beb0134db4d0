import { abandon } from '../family/children.ts';
import type { Fields } from '../fields/schema.ts';
import type { Branch, SplitVisit, Stop } from '../instance.ts';
import { own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { type Entry, leaveByCondition, type Route } from '../routing/route.ts';
import type { Located, Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { fieldsAt, holds, pick, writeFields } from '../turn/scope.ts';

export function arrive({ doc, site, route, move }: Entry): void {
  const { above, branch } = site;
  if (!above || doc.flow.joinOf(above.split.status).key !== move.status) {
    const name = doc.flow.nameOf(move.status);
    refuse('broken-flow', { en: `"${name}" was reached from outside its split.`, zh: `从分流之外到达了“${name}”。` });
  }
  branch.arrival = { step: doc.step, order: doc.nextSerial(), sender: route.sender.person };
  if (!judgeJoin(doc, { site: above.site, visit: above.split }, route)) route.choosing.defer();
}

/** Fires a split's join if its wait is met, and tells whether it did. */
export function judgeJoin(doc: Doc, { site, visit: split }: Located<SplitVisit>, route: Route): boolean {
  const { key, wait = 'all', merge = [] } = doc.flow.joinOf(split.status);
  const arrived = split.branches.filter(({ arrival }) => arrival);
  const total = split.branches.length + (split.cancelled ?? 0);
  const facts = { sender: route.sender, arrived: arrived.length, total };
  const isMet = () => {
    if (typeof wait === 'object') return holds(doc, site, wait.when, doc.flow.nameOf(key), facts);
    return wait !== 'all' && arrived.length >= (wait === 'any' ? 1 : wait);
  };
  if (arrived.length === 0 || (arrived.length < split.branches.length && !isMet())) return false;

  abandon(doc, split);
  const branches = inOrderOfArrival(arrived).map((branch) => ({
    ...branch,
    arrival: branch.arrival && { ...branch.arrival, sealed: true },
  }));
  const { path } = site.branch;
  const before = pick(fieldsAt(doc.instance, site), merge);
  const cancelled = total - arrived.length || undefined;
  doc.keep({ kind: 'pass', id: split.id, path, split: { ...split, branches, cancelled }, before });
  const passed = new Set(
    branches
      .flatMap((branch) => branch.path.stops)
      .sort((a, b) => a[1] - b[1])
      .map(([status]) => status),
  );
  const stops = [...passed].map((status): Stop => [status, doc.step, split.id]);
  site.branch.path = { ...path, stops: [...path.stops.filter(([status]) => !passed.has(status)), ...stops] };
  doc.vacate(site);
  carryUp(doc, site, branches);
  leaveByCondition(doc, site, key, route, facts);
  return true;
}

const inOrderOfArrival = (branches: readonly Branch[]) =>
  branches.toSorted((a, b) => (a.arrival?.order ?? 0) - (b.arrival?.order ?? 0));

/** Each merged field's value before the split, then every branch's, one to a line. */
export function mergedValues(before: Readonly<Fields>, branches: readonly Branch[]): Fields {
  const linesOf = (key: string) => [own(before, key), ...branches.map(({ scope }) => own(scope?.fields, key))];
  return Object.fromEntries(Object.keys(before).map((key) => [key, linesOf(key).filter(Boolean).join('\n') || null]));
}

/** Hands what branches wrote and read to the branch that their split was on. */
export function carryUp(doc: Doc, site: Site, branches: readonly Branch[]): void {
  const keys = Object.keys(branches[0]?.scope?.fields ?? {});
  if (keys.length > 0) {
    writeFields(doc, site, mergedValues(pick(fieldsAt(doc.instance, site), keys), branches));
    doc.merged.push(...keys);
  }
  const reads = [site.branch, ...branches]
    .flatMap(({ path }) => Object.entries(path.reads ?? {}))
    .sort((a, b) => a[1] - b[1]);
  if (reads.length > 0) site.branch.path = { ...site.branch.path, reads: Object.fromEntries(reads) };
}
