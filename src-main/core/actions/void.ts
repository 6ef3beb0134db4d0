import type { Command } from '../command.ts';
import { abandon } from '../family/children.ts';
import { reportEnd } from '../family/ending.ts';
import { refuse } from '../refusals/refusal.ts';
import { workItems } from '../tree/waits.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';

export function voidInstance(doc: Doc, { actor, opinion }: Command): void {
  const { instance, world, turn } = doc;
  const { starter, documentNumber, origin } = instance;
  if (origin?.awaitedBy !== undefined) refuse('awaited-child');
  if (actor !== starter.person) useAdminRights(doc, { en: 'the starter or an admin', zh: '发起人或管理员' });
  if (documentNumber !== undefined) {
    if (!world.admin) refuse('numbered', documentNumber);
    useAdminRights(doc);
  }
  instance.state = 'voided';
  instance.endedAt = world.now;
  instance.suspension = undefined;

  const told = new Set([actor]);
  for (const ended of [doc, ...abandon(doc, instance.root.at)]) {
    for (const { person } of [...turn.family.participants(ended.instance.id), ...workItems(ended.instance)]) {
      if (!told.has(person) && ended.canReceive(person)) ended.post(person, 'voided', { note: opinion });
      told.add(person);
    }
  }
  reportEnd(doc);
}
