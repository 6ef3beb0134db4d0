import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { changeSeat } from '../tree/seats.ts';
import { withoutItem } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { takeSeat, touch } from '../turn/holding.ts';
import { onePersonIn } from '../turn/named.ts';
import { checkNewcomer, checkNotForbidden } from '../turn/rights.ts';

export function delegate(doc: Doc, command: Command): void {
  const holding = takeSeat(doc, command);
  const { visit, seat } = holding;
  checkNotForbidden(doc, visit.status, 'delegate');
  const person = onePersonIn(command);
  if (person === seat.person) refuse('one-person');
  checkNewcomer(doc, holding, person);
  touch(doc, holding);
  changeSeat(visit, seat.id, (own) => ({ ...withoutItem(own), delegate: person }));
  doc.entry.people = [person];
}
