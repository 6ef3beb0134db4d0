import type { Command } from '../command.ts';
import { hasEnded } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { rootOf } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';
import { openStatus } from './jump.ts';
import { checkBusinessKey } from './start.ts';

/** Brings a wrongly ended instance back, at a status and with its number. A child comes back on its own. */
export function reopen(doc: Doc, command: Command): void {
  const { instance, world } = doc;
  useAdminRights(doc);
  if (!hasEnded(instance)) refuse('not-ended');
  checkBusinessKey(world, instance);

  Object.assign(instance, {
    state: 'running',
    outcome: undefined,
    endedAt: undefined,
    filing: undefined,
    suspension: undefined,
    parked: undefined,
  });
  instance.origin &&= { ...instance.origin, awaitedBy: undefined, relay: undefined };
  openStatus(doc, rootOf(instance), command);
}
