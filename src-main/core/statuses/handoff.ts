import { complete } from '../family/ending.ts';
import { openRelative } from '../family/open.ts';
import type { StatusOf } from '../flow/schema.ts';
import { refuse } from '../refusals/refusal.ts';
import { type Entry, enter } from '../routing/route.ts';
import { rootOf } from '../tree/walk.ts';

export function enterHandoff({ doc, site, route, move }: Entry, status: StatusOf<'handoff'>): void {
  // An admin who jumps here need not be anyone in the directory, and only such a person can be a starter.
  const starter = doc.world.directory.person(route.sender.person) ? route.sender : doc.instance.starter;
  const successor = openRelative(doc, site, { kind: 'successor', status: status.key, starter });
  const { flow, instance } = successor;
  const opening = status.status ?? flow.start.key;
  if (flow.splitsAround(opening).length > 0) {
    const name = flow.nameOf(opening);
    refuse('broken-flow', {
      en: `"${name}" is inside a split of "${flow.name}".`,
      zh: `“${name}”位于“${flow.name}”的分流之内。`,
    });
  }
  move.instances = [instance.id];
  complete(doc, 'handedOff', true);
  instance.state = 'running';
  enter(successor, rootOf(instance), opening, undefined, route);
}
