import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { remindersToCome } from '../time/deadline.ts';
import { openVisits } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';

/** Gives a new deadline to the visits at `status`, or to all that have one. */
export function extend(doc: Doc, { status, until }: Command): void {
  const { instance, flow, world, entry } = doc;
  useAdminRights(doc);
  if (until === undefined) refuse('missing-key', 'until');
  const timed = openVisits(instance).filter(
    ({ visit }) => (status ?? visit.status) === visit.status && flow.settings(visit.status).deadline,
  );
  if (timed.length === 0 || until <= world.now)
    refuse('no-deadline', flow.nameOf(status ?? instance.root.at?.status ?? ''));
  const due = until - (instance.pausedFor ?? 0);
  for (const { visit } of timed) {
    const next = Math.min(due, ...remindersToCome(doc, flow.settings(visit.status).deadline ?? {}, due));
    visit.deadline = { from: visit.deadline?.from ?? visit.since, due, next, extended: true };
  }
  Object.assign(entry, { status: timed[0]?.visit.status, until });
}
