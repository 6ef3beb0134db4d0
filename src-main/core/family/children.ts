import type { Acting, Child, Origin, SubflowVisit, Visit } from '../instance.ts';
import { runningChildren } from '../tree/waits.ts';
import { type Located, type Site, visitsIn } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { openDraft, openRelative } from './open.ts';

export function startChild(
  parent: Doc,
  site: Site,
  status: string,
  { person, post }: Acting,
  link: Pick<Origin, 'awaitedBy' | 'relay'>,
): string {
  const child = openRelative(parent, site, { kind: 'child', status, starter: { person, post }, ...link });
  openDraft(child);
  return child.instance.id;
}

/**
 * Starts the children whose time has come. One whose person has left or lost clearance while waiting is started all
 * the same, and waits for an admin to transfer it: passing over it would approve in silence.
 */
export function startDueChildren(doc: Doc, { site, visit }: Located<SubflowVisit>): void {
  const inTurn = doc.flow.statusOf('subflow', visit.status).order === 'inTurn';
  const next = visit.children.find(({ outcome }) => outcome === undefined);
  const isDue = (child: Child) => child.instance === undefined && (!inTurn || child === next);
  visit.children = visit.children.map((child) =>
    isDue(child) ? { ...child, instance: startChild(doc, site, visit.status, child, { awaitedBy: visit.id }) } : child,
  );
}

/** Voids the children that a cancelled visit was waiting for, and theirs. Gives their working copies. */
export function abandon(doc: Doc, visit: Visit | undefined): Doc[] {
  return runningChildren(visitsIn(visit, { parked: true })).flatMap((id) => dropChild(doc, id));
}

/** Its tree is kept, so that withdrawing the send that cancelled it can bring it back. */
export function dropChild({ turn, world }: Doc, id: string): Doc[] {
  const child = turn.edit(id, 'drop');
  const { instance } = child;
  if (instance.state === 'voided') return [];
  if (child.before) turn.dropped.push([id, instance.state]);
  instance.state = 'voided';
  instance.endedAt = world.now;
  return [child, ...abandon(child, instance.root.at)];
}

/** Freezes or thaws the children that a visit is waiting for, and theirs. Gives their working copies. */
export function parkChildren(doc: Doc, visit: Visit | undefined, parked: boolean): Doc[] {
  return runningChildren(visitsIn(visit)).flatMap((id) => {
    const child = doc.turn.edit(id, parked ? 'park' : 'restore');
    child.instance.parked = parked || undefined;
    return [child, ...parkChildren(child, child.instance.root.at, parked)];
  });
}
