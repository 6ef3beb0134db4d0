import type { StatusOf } from '../flow/schema.ts';
import { type Entry, leaveByCondition } from '../routing/route.ts';
import { assign } from '../turn/scope.ts';

export function enterAuto({ doc, site, via, route }: Entry, { key, set, call, generate }: StatusOf<'auto'>): void {
  const { sender, choosing, hops } = route;
  assign(doc, site, set, { sender });
  if (call === undefined && !generate) {
    leaveByCondition(doc, site, key, route);
    return;
  }
  const generating = generate && true;
  site.branch.at = { ...doc.newVisit(key, sender, via?.key), kind: 'call', choice: choosing.defer(), hops, generating };
}
