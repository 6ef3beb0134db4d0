import { startChild, startDueChildren } from '../family/children.ts';
import type { StatusOf } from '../flow/schema.ts';
import type { SubflowVisit } from '../instance.ts';
import { recipientsOf } from '../routing/choosing.ts';
import { type Entry, leaveByCondition, skip } from '../routing/route.ts';

export function enterSubflow(entry: Entry, { key, wait = true, order }: StatusOf<'subflow'>): void {
  const { doc, site, via, route, move } = entry;
  const recipients = entry.recipients ?? recipientsOf(doc, site, key, via, route);
  if (typeof recipients === 'string') {
    skip(entry, recipients);
    return;
  }
  move.people = recipients.map(({ person }) => person);
  if (wait) {
    const visit: SubflowVisit = { ...doc.newVisit(key, route.sender, via?.key), kind: 'subflow', children: recipients };
    site.branch.at = visit;
    startDueChildren(doc, { site, visit });
    move.instances = visit.children.flatMap(({ instance }) => instance ?? []);
    return;
  }
  const [starting, relay] = order === 'inTurn' ? [recipients.slice(0, 1), recipients.slice(1)] : [recipients, []];
  move.instances = starting.map((starter) => startChild(doc, site, key, starter, relay.length > 0 ? { relay } : {}));
  leaveByCondition(doc, site, key, route, { outcomes: [] });
}
