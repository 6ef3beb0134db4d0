import { abandon } from '../family/children.ts';
import type { Disposal, StatusOf } from '../flow/schema.ts';
import type { Branch, SplitVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { type Recipients, recipientsOf } from '../routing/choosing.ts';
import { conditionHolds, type Entry, take } from '../routing/route.ts';
import { below, type Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { pick } from '../turn/scope.ts';
import { carryUp } from './join.ts';

interface Way {
  disposal: Disposal;
  recipients?: Recipients;
}

export function enterSplit(entry: Entry, { key, each }: StatusOf<'split'>): void {
  const { doc, site, via, route } = entry;
  const { flow } = doc;
  const facts = { sender: route.sender };
  const holding = flow.disposalsFrom(key).filter((disposal) => conditionHolds(doc, site, disposal, facts));
  const ways = holding.flatMap((disposal) => (each ? waysForEach(entry, disposal) : [{ disposal }]));
  if (ways.length === 0) refuse('no-route', flow.nameOf(key));
  const { key: join, merge } = flow.joinOf(key);
  const { hasUnusedList, madeEarlierBy } = route.choosing;
  const opensSeveral = holding.filter(({ to }) => to !== join).length > 1;
  if (opensSeveral && hasUnusedList && !madeEarlierBy) refuse('choice-needs-map', flow.nameOf(key));

  const opened = ways.map((way) => {
    const branch: Branch = { id: doc.nextSerial(), path: { stops: [] } };
    if (merge?.length) branch.scope = { fields: pick({}, merge) };
    if (Array.isArray(way.recipients)) branch.person = way.recipients[0]?.person;
    return { ...way, branch };
  });
  const split: SplitVisit = {
    ...doc.newVisit(key, route.sender, via?.key),
    kind: 'split',
    branches: opened.map(({ branch }) => branch),
  };
  site.branch.at = split;
  for (const { branch, disposal, recipients } of opened) {
    // An earlier branch may have run straight through, and fired the join or left the split.
    if (site.branch.at === split) take(doc, below(site, split, branch), disposal, route, facts, recipients);
  }
}

function waysForEach({ doc, site, route }: Entry, disposal: Disposal): Way[] {
  const recipients = recipientsOf(doc, site, disposal.to, disposal, route, 'each');
  return typeof recipients === 'string'
    ? [{ disposal, recipients }]
    : recipients.map((one) => ({ disposal, recipients: [one] }));
}

/** Takes a branch out of its split other than through the join. The others are cancelled; what it wrote is kept. */
export function escapeSplit(doc: Doc, { branch }: Site, { site, split }: NonNullable<Site['above']>): Site {
  abandon(doc, split);
  doc.vacate(site);
  carryUp(doc, site, [branch]);
  return site;
}
