import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { holdingsMeant } from '../tree/held.ts';
import { checkReceiver, hasActed, peopleIn, refuseNotHeld, takeItemIfHeld } from '../turn/actor.ts';
import { concealedFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { mailFiles } from '../turn/mail.ts';

export function circulate(doc: Doc, command: Command): void {
  const { instance, world, entry, step } = doc;
  const { actor, wait, order, opinion } = command;
  // Which of several items it is sent from matters only when the holder is to wait.
  const item = command.item ?? (wait ? undefined : holdingsMeant(instance, command, world)[0]?.item);
  const holding = takeItemIfHeld(doc, { ...command, item });
  if (!holding) {
    if (wait || item !== undefined) refuseNotHeld(doc, command);
    if (!hasActed(doc, actor))
      refuse('not-permitted', { en: 'a holder, or someone who has acted,', zh: '当前办理人或已办理的人员' });
    checkReceiver(doc, actor);
  }
  const readers = peopleIn(command);
  for (const reader of readers) checkReceiver(doc, reader);
  entry.people = readers;

  const hidden = concealedFrom(instance, holding?.acting.person ?? actor);
  const details = { note: opinion, hide: hidden.length > 0 ? hidden : undefined };
  if (order === 'inTurn') doc.post(readers[0] ?? actor, 'circulation', { ...details, turn: 0 });
  else for (const reader of readers) doc.post(reader, 'circulation', details);
  mailFiles(doc, '传阅');
  if (holding && wait) {
    const reading = { step, seat: holding.seat.id, person: holding.acting.person, unread: readers.length };
    instance.readings = [...(instance.readings ?? []), reading];
  }
}
