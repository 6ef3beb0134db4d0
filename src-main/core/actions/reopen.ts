import type { Command } from '../command.ts';
import { hasEnded } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { rootOf } from '../tree/walk.ts';
import { useAdminRights } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { openStatus } from './jump.ts';

/** Brings a wrongly ended instance back, at a status and with its number. A child comes back on its own. */
export function reopen(doc: Doc, command: Command): void {
  const { instance, world } = doc;
  const { flow, businessKey, origin } = instance;
  useAdminRights(doc);
  if (!hasEnded(instance)) refuse('not-ended');
  const holder = businessKey === undefined ? undefined : world.businessKeyHolder(flow, businessKey);
  if (businessKey !== undefined && holder !== undefined && holder !== instance.id)
    refuse('business-key-taken', businessKey, holder);

  Object.assign(instance, {
    state: 'running',
    outcome: undefined,
    endedAt: undefined,
    filing: undefined,
    suspension: undefined,
    parked: undefined,
  });
  instance.origin = origin && { ...origin, awaitedBy: undefined, relay: undefined };
  openStatus(doc, rootOf(instance), command);
}
