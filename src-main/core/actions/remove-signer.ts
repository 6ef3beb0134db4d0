import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { settle } from '../statuses/verdict.ts';
import { openVisitsOf } from '../tree/walk.ts';
import { actingOf } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { peopleIn, pickVisit } from '../turn/named.ts';
import { checkNotForbidden, checkSenderOrAdmin, useAdminRights } from '../turn/rights.ts';

export function removeSigner(doc: Doc, command: Command): void {
  const { actor } = command;
  const people = new Set(peopleIn(command));
  const located = pickVisit(doc, command, openVisitsOf(doc.instance, 'task'), ({ visit }) =>
    visit.seats.some(({ person, vote }) => people.has(person) && !vote),
  );
  const { visit } = located;
  const removed = new Set(visit.seats.filter(({ person, vote }) => people.has(person) && !vote));
  if (visit.mode === 'vote') useAdminRights(doc);
  else if (removed.size === 0 || [...removed].some(({ addedBy }) => addedBy !== actor))
    checkSenderOrAdmin(doc, visit, actor);
  checkNotForbidden(doc, visit.status, 'removeSigner');
  const [missing] = people.difference(new Set([...removed].map(({ person }) => person)));
  if (missing !== undefined) refuse('no-seat', doc.world.directory.nameOf(missing));

  visit.seats = visit.seats.filter((seat) => !removed.has(seat));
  if (!visit.seats.some(({ addedBy, assists }) => addedBy === undefined && !assists)) refuse('last-seat');
  if (!visit.seats.some(({ id }) => id === visit.claimedBy)) visit.claimedBy = undefined;
  doc.entry.people = [...people];
  settle(doc, located, actingOf(doc, command));
}
