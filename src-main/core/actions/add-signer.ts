import type { Command } from '../command.ts';
import type { Seat, TaskVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { checkFanOut } from '../routing/choosing.ts';
import { newSeat } from '../statuses/task.ts';
import { capacityOf } from '../tree/waits.ts';
import { type Located, openVisitsOf } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { refuseNotHeld, takeItemIfHeld, touch } from '../turn/holding.ts';
import { peopleIn, pickVisit } from '../turn/named.ts';
import { checkNewcomer, checkNotForbidden, checkUnseated, useAdminRights } from '../turn/rights.ts';

export function addSigner(doc: Doc, command: Command): void {
  const { actor, placement = 'alongside' } = command;
  const holding = takeItemIfHeld(doc, command);
  if (holding && capacityOf(holding.seat)) refuse('reply-only');
  if (!holding && (!doc.world.admin || command.item !== undefined)) refuseNotHeld(doc, command);
  const located: Located<TaskVisit> = holding ?? pickVisit(doc, command, openVisitsOf(doc.instance, 'task'));
  const { visit } = located;
  const wrongMode = () => refuse('wrong-mode', doc.flow.nameOf(visit.status));
  if (visit.mode === 'lead') wrongMode();
  if (visit.mode === 'vote' || !holding) {
    useAdminRights(doc);
    if (placement !== 'alongside') wrongMode();
  }
  checkNotForbidden(doc, visit.status, 'addSigner');
  if (holding) touch(doc, holding);

  const own = holding?.seat.id ?? visit.claimedBy;
  if (visit.mode === 'any') {
    if (own === undefined && visit.seats.length > 1) wrongMode();
    visit.seats = visit.seats.filter(({ id }) => (own ?? id) === id);
    visit.mode = 'all';
    visit.claimedBy = undefined;
  }
  const people = peopleIn(command);
  checkFanOut(visit.seats.length + people.length);
  checkUnseated(doc, visit, people);
  const addedBy = holding?.acting.person ?? actor;
  const added = people.map((person) => {
    checkNewcomer(doc, located, person);
    return newSeat(doc, { person, addedBy });
  });
  visit.seats = placed(visit, added, placement, own);
  Object.assign(doc.entry, { people, placement });
}

/** In turn, a seat's place in the list says when it acts. All at once, seats name those that they wait for. */
function placed(
  { seats, mode }: TaskVisit,
  added: Seat[],
  placement: Command['placement'],
  own: number | undefined,
): Seat[] {
  if (placement === 'alongside' || own === undefined) return [...seats, ...added];
  const ordered = mode === 'inTurn';
  return seats.flatMap((seat) => {
    if (seat.id !== own) return [seat];
    if (placement === 'after') return [seat, ...added.map((next) => (ordered ? next : { ...next, after: [own] }))];
    return [...added, ordered ? seat : { ...seat, after: [...(seat.after ?? []), ...added.map(({ id }) => id)] }];
  });
}
