import type { Command } from '../command.ts';
import { abandon, dropChild, startDueChildren } from '../family/children.ts';
import type { SubflowVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { routeFrom } from '../routing/route.ts';
import { judgeJoin } from '../statuses/join.ts';
import { type Located, openVisits } from '../tree/walk.ts';
import { actingOf } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { pickVisit } from '../turn/named.ts';
import { checkSenderOrAdmin, useAdminRights } from '../turn/rights.ts';

export function cancel(doc: Doc, command: Command): void {
  const { from, status } = command;
  const open = openVisits(doc.instance).filter(({ visit }) => visit.kind !== 'split' || visit.status === status);
  const located = pickVisit(doc, command, open, (one) => from !== undefined && concerns(one, from));
  const { site, visit } = located;
  if (from !== undefined && !concerns(located, from)) refuse('no-seat', doc.world.directory.nameOf(from));
  const meansChild = visit.kind === 'subflow' && (!site.above || visit.children.length > 1);
  if (meansChild) cancelChild(doc, { site, visit }, command);
  else cancelBranch(doc, located, command);
}

function concerns({ site, visit }: Located, from: string): boolean {
  const people = visit.kind === 'task' ? visit.seats : visit.kind === 'subflow' ? visit.children : [];
  return site.branch.person === from || people.some(({ person }) => person === from);
}

function cancelChild(doc: Doc, { site, visit }: Located<SubflowVisit>, { actor, from }: Command): void {
  checkSenderOrAdmin(doc, visit, actor);
  const meant = visit.children.filter(
    ({ person, instance, outcome }) =>
      outcome === undefined && (from === undefined ? instance !== undefined : person === from),
  );
  const [child, another] = meant;
  if (!child) refuse('no-seat', doc.world.directory.nameOf(from ?? actor));
  if (another) refuse('ambiguous', 'from');
  if (visit.children.length === 1) refuse('last-branch');
  if (child.instance !== undefined) dropChild(doc, child.instance);
  visit.children = visit.children.filter((other) => other !== child);
  doc.entry.people = [child.person];
  startDueChildren(doc, { site, visit });
}

function cancelBranch(doc: Doc, { site: { above, branch }, visit }: Located, command: Command): void {
  if (above && doc.flow.statusOf('split', above.split.status).each) checkSenderOrAdmin(doc, above.split, command.actor);
  else useAdminRights(doc);
  if (!above || above.split.branches.length === 1) refuse('last-branch');
  abandon(doc, visit);
  above.split.branches = above.split.branches.filter((other) => other !== branch);
  if (branch.person !== undefined) doc.entry.people = [branch.person];
  judgeJoin(doc, { site: above.site, visit: above.split }, routeFrom(actingOf(doc, command)));
}
