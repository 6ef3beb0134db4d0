import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { checkHoldersCleared } from '../routing/restore.ts';
import { holdingsMeant } from '../tree/held.ts';
import { runningChildren } from '../tree/waits.ts';
import { rootOf, visitsIn } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { takeSeat } from '../turn/holding.ts';
import { useAdminRights } from '../turn/rights.ts';
import { writeFields } from '../turn/scope.ts';

export function amend(doc: Doc, command: Command): void {
  const item = holdingsMeant(doc.instance, command, doc.world)[0]?.item;
  if (item === undefined && doc.world.admin) useAdminRights(doc);
  else takeSeat(doc, { ...command, item: item ?? command.item });
  if ((command.title ?? command.urgency ?? command.secrecy) === undefined)
    refuse('missing-key', 'title, urgency or secrecy');
  amendHeading(doc, command);
}

export function amendHeading(doc: Doc, command: Pick<Command, 'title' | 'urgency' | 'secrecy'>): void {
  const { instance, entry, turn } = doc;
  const { urgency = instance.urgency, secrecy = instance.secrecy } = command;
  const title = command.title?.trim() ?? instance.title;
  if (title === '') refuse('missing-key', 'title');
  if (secrecy < instance.secrecy) useAdminRights(doc);
  const raised = secrecy > instance.secrecy;
  const changed = Object.entries({ title, urgency, secrecy }).filter(
    ([key, value]) => instance[key as keyof typeof command] !== value,
  );
  if (changed.length === 0) return;
  entry.heading = { ...entry.heading, ...Object.fromEntries(changed) };
  Object.assign(instance, entry.heading);
  writeFields(doc, rootOf(instance), {});
  if (!raised) return;

  checkHoldersCleared(doc, rootOf(instance));
  // The children that it is waiting for hold copies of the same text.
  for (const id of runningChildren(visitsIn(instance.root.at, { parked: true }))) {
    if (turn.peek(id).secrecy < secrecy) amendHeading(turn.edit(id, 'amend'), { secrecy });
  }
}
