import { own } from '../names.ts';
import { findVisit, rootOf } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { startChild, startDueChildren } from './children.ts';

/** By the time a document reaches an end, it has left every split, and nothing else in it is open. */
export function complete(doc: Doc, outcome: string, archive: boolean): void {
  const { instance } = doc;
  instance.state = 'completed';
  instance.outcome = outcome;
  instance.endedAt = doc.world.now;
  doc.archive = archive;
  reportEnd(doc);
}

/**
 * Tells a parent that its child has ended, and starts the next in turn. The parent moves on by a command of its own,
 * so that whatever stands in its way cannot refuse the child's last send.
 */
export function reportEnd({ instance, turn, world }: Doc): void {
  const { origin, id, outcome = 'voided' } = instance;
  if (!origin) return;
  const relay = origin.relay?.filter(({ person }) =>
    world.directory.eligible(person, turn.peek(origin.instance).secrecy),
  );
  if (origin.awaitedBy === undefined && !relay?.length) return;
  const parent = turn.edit(origin.instance, 'childEnded');
  const status = presentName(parent, origin.status);
  parent.entry.status = status;
  parent.entry.people = [instance.starter.person];

  const [next, ...rest] = relay ?? [];
  if (next && parent.flow.status(status)?.kind === 'subflow')
    startChild(parent, rootOf(parent.instance), status, next, rest.length > 0 ? { relay: rest } : {});
  const found = origin.awaitedBy === undefined ? undefined : findVisit(parent.instance, origin.awaitedBy);
  if (found?.visit.kind !== 'subflow') return;
  const { site, visit } = found;
  visit.children = visit.children.map((child) => (child.instance === id ? { ...child, outcome } : child));
  startDueChildren(parent, { site, visit });
}

/** A child knows its parent's status by the name that it had then. */
function presentName({ instance: { migrations = [] }, flow }: Doc, status: string): string {
  return flow.status(status) ? status : migrations.reduce((key, { statuses }) => own(statuses, key) ?? key, status);
}
