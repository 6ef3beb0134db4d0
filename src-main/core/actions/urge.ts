import type { Command } from '../command.ts';
import type { MailKind } from '../decision.ts';
import type { Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { holderOf, runningChildren } from '../tree/waits.ts';
import { visitsIn } from '../tree/walk.ts';
import { hasActed } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';

export function urge(doc: Doc, { actor, opinion }: Command): void {
  const { instance, turn } = doc;
  if (actor !== instance.starter.person && !hasActed(doc, actor)) {
    useAdminRights(doc, { en: 'the starter, someone who has acted, or an admin', zh: '发起人、已办理的人员或管理员' });
  }
  const people = mailHolders(doc, instance.root.at, 'urge', { except: actor, note: opinion });
  if (people.length === 0) refuse('nobody-to-urge');
  const title = instance.secrecy === 0 ? instance.title : undefined;
  turn.effects.push({ kind: 'textMessage', instance: instance.id, reason: 'urge', people, from: actor, title });
}

/** Mails each holder under a visit once, about the instance that they hold: this one, or a child that it awaits. */
export function mailHolders(
  doc: Doc,
  top: Visit | undefined,
  kind: MailKind,
  { except, note }: { except?: string; note?: string } = {},
): string[] {
  const { turn, entry } = doc;
  const mailed = new Set<string>();
  const descend = (id: string, at: Visit | undefined) => {
    const visits = visitsIn(at);
    for (const seat of visits.flatMap((visit) => (visit.kind === 'task' ? visit.seats : []))) {
      const person = holderOf(seat);
      if (!seat.item || person === except || mailed.has(person) || !doc.canReceive(person)) continue;
      mailed.add(person);
      turn.edit(id, entry.action).post(person, kind, { note });
    }
    for (const child of runningChildren(visits)) descend(child, turn.peek(child).root.at);
  };
  descend(doc.instance.id, top);
  entry.people = [...mailed];
  return [...mailed];
}
