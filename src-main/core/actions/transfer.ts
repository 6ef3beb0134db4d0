import type { Command } from '../command.ts';
import type { Seat, TaskVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { candidatesOfVisit } from '../routing/candidates.ts';
import { changeSeat } from '../tree/seats.ts';
import { type Located, openVisitsOf, withoutItem } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { takeSeat, touch } from '../turn/holding.ts';
import { onePersonIn, pickVisit } from '../turn/named.ts';
import { checkNewcomer, checkNotForbidden, checkUnseated, useAdminRights } from '../turn/rights.ts';

export function transfer(doc: Doc, command: Command): void {
  const { actor, from = actor } = command;
  const located = from === actor ? ownSeat(doc, command) : seatOf(doc, command, from);
  const { visit, seat } = located;
  const person = onePersonIn(command);
  checkNewcomer(doc, located, person);
  checkUnseated(doc, visit, [person]);
  const movesDelegate = from !== actor && seat.person !== from;
  const post = candidatesOfVisit(doc, located).find(person)?.post;
  changeSeat(visit, seat.id, (moved) =>
    withoutItem(movesDelegate ? { ...moved, delegate: person } : { ...moved, person, post, delegate: undefined }),
  );
  doc.entry.people = [person];
}

function ownSeat(doc: Doc, command: Command): Located<TaskVisit> & { seat: Seat } {
  const holding = takeSeat(doc, command);
  checkNotForbidden(doc, holding.visit.status, 'transfer');
  touch(doc, holding);
  return holding;
}

/** An admin can also move a seat whose turn has not come, or a delegate's part in one. */
function seatOf(doc: Doc, command: Command, from: string): Located<TaskVisit> & { seat: Seat } {
  useAdminRights(doc);
  const seatIn = ({ seats }: TaskVisit) =>
    seats.find(({ person, vote }) => person === from && !vote) ?? seats.find(({ delegate }) => delegate === from);
  const located = pickVisit(
    doc,
    command,
    openVisitsOf(doc.instance, 'task'),
    ({ visit }) => seatIn(visit) !== undefined,
  );
  const name = doc.world.directory.nameOf(from);
  doc.entry.onBehalfOf = { id: from, name };
  return { ...located, seat: seatIn(located.visit) ?? refuse('no-seat', name) };
}
