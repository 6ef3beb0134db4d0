import type { Command } from '../command.ts';
import type { Mail } from '../decision.ts';
import { refuse } from '../refusals/refusal.ts';
import type { Doc } from '../turn/doc.ts';

export function read(doc: Doc, { actor, item }: Command): void {
  const unread = doc.turn.family.unreadMail(doc.instance.id, actor).filter(({ id }) => (item ?? id) === id);
  if (unread.length === 0) refuse('no-unread-mail');
  for (const mail of unread) {
    doc.read.push(mail.id);
    if (mail.kind === 'circulation') countRead(doc, mail.step, 1 + passOn(doc, mail));
  }
}

/** Mails the next reader in turn, and tells how many it passed over because they can no longer receive it. */
function passOn(doc: Doc, { turn, step, from, note, hide }: Mail): number {
  if (turn === undefined) return 0;
  const { people: readers = [] } = doc.turn.family.step(doc.instance.id, step).entry;
  const rest = doc.instance.state === 'voided' ? [] : readers.slice(turn + 1);
  const skipped = rest.findIndex((reader) => doc.canReceive(reader));
  const next = rest[skipped];
  if (next === undefined) return rest.length;
  doc.post(next, 'circulation', { step, from, note, hide, turn: turn + 1 + skipped });
  return skipped;
}

function countRead({ instance }: Doc, step: number, count: number): void {
  const readings = instance.readings
    ?.map((reading) => (reading.step === step ? { ...reading, unread: reading.unread - count } : reading))
    .filter(({ unread }) => unread > 0);
  instance.readings = readings?.length ? readings : undefined;
}

/** A clerk who sends on the draft that a distribution opened has plainly received it, so that signs for it too. */
export function signForOriginal({ instance: { origin, starter }, turn }: Doc): void {
  if (origin?.mail === undefined) return;
  if (turn.family.unreadMail(origin.instance, starter.person).some(({ id }) => id === origin.mail)) {
    turn.edit(origin.instance, 'read').read.push(origin.mail);
  }
}
