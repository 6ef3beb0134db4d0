import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import type { Doc } from '../turn/doc.ts';
import { takeSeat } from '../turn/holding.ts';

export function claim(doc: Doc, command: Command): void {
  const { visit, seat } = takeSeat(doc, command);
  if (visit.mode !== 'any') refuse('wrong-mode', doc.flow.nameOf(visit.status));
  if (visit.claimedBy !== undefined) refuse('claimed', doc.world.directory.nameOf(seat.person));
  visit.claimedBy = seat.id;
}

export function release(doc: Doc, command: Command): void {
  const { visit, seat } = takeSeat(doc, command);
  if (visit.claimedBy !== seat.id) refuse('not-claimed');
  visit.claimedBy = undefined;
}
