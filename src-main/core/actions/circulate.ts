import type { Command } from '../command.ts';
import type { Reading, Seat } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { holdingsMeant } from '../tree/held.ts';
import { holderOf } from '../tree/waits.ts';
import { hasActed } from '../turn/actor.ts';
import { concealedFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { refuseNotHeld, takeItemIfHeld } from '../turn/holding.ts';
import { mailBranchFields, mailFiles } from '../turn/mail.ts';
import { peopleIn } from '../turn/named.ts';
import { checkReceiver } from '../turn/rights.ts';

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

  const hidden = [...new Set([actor, holding?.acting.person].flatMap((person) => concealedFrom(instance, person)))];
  const details = { note: opinion, hide: hidden.length > 0 ? hidden : undefined };
  if (order === 'inTurn') doc.post(readers[0] ?? actor, 'circulation', { ...details, turn: 0 });
  else for (const reader of readers) doc.post(reader, 'circulation', details);
  mailFiles(doc, '传阅');
  if (holding) mailBranchFields(doc, holding.site);
  if (holding && wait) {
    const reading = { step, seat: holding.seat.id, person: holding.acting.person, unread: readers.length };
    instance.readings = [...(instance.readings ?? []), reading];
  }
}

export function checkNotAwaitingReaders(doc: Doc, seat: Seat): void {
  const awaited = doc.instance.readings?.filter(
    (reading) => reading.seat === seat.id && reading.person === holderOf(seat),
  );
  const unread = awaited?.reduce((sum, reading) => sum + stillToRead(doc, reading), 0);
  if (unread) refuse('awaiting-readers', unread);
}

/** A reader who has since left, or lost clearance, holds nobody up; nor do those whose turn comes after theirs. */
function stillToRead(doc: Doc, { step, unread }: Reading): number {
  const { family } = doc.turn;
  const { id } = doc.instance;
  const { people = [] } = family.step(id, step).entry;
  const undeliverable = people
    .filter((person) => !doc.canReceive(person))
    .flatMap((person) => family.unreadMail(id, person).filter((mail) => mail.step === step));
  return undeliverable.some(({ turn }) => turn !== undefined) ? 0 : unread - undeliverable.length;
}
