import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { refuse } from '../refusals/refusal.ts';
import { changeSeat } from '../tree/seats.ts';
import { capacityOf } from '../tree/waits.ts';
import { withoutItem } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { takeItem, touch } from '../turn/holding.ts';
import { checkNotAwaitingReaders } from './circulate.ts';

export function reply(doc: Doc, command: Command): void {
  const holding = takeItem(doc, command);
  const { visit, seat } = holding;
  const capacity = capacityOf(seat) ?? refuse('nothing-to-reply');
  checkNotAwaitingReaders(doc, seat);
  touch(doc, holding, STANDING.sent);
  if (capacity === 'assistant') visit.seats = visit.seats.filter(({ id }) => id !== seat.id);
  else changeSeat(visit, seat.id, ({ delegate: _, ...own }) => withoutItem(own));
}
