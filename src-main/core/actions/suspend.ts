import { refuse } from '../refusals/refusal.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';

export function suspend(doc: Doc): void {
  const { instance, world } = doc;
  useAdminRights(doc);
  instance.suspension = { at: world.now, state: instance.state };
  instance.state = 'suspended';
}

export function resume(doc: Doc): void {
  const { instance, world } = doc;
  useAdminRights(doc);
  const { at, state } = instance.suspension ?? refuse('not-suspended');
  instance.pausedFor = (instance.pausedFor ?? 0) + Math.max(0, world.now - at);
  instance.state = state;
  instance.suspension = undefined;
}
