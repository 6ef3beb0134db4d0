import type { Command } from '../command.ts';
import { abandon } from '../family/children.ts';
import { refuse } from '../refusals/refusal.ts';
import { Choosing } from '../routing/choosing.ts';
import { enter, routeFrom } from '../routing/route.ts';
import { closeTask } from '../statuses/task.ts';
import { partId } from '../tree/waits.ts';
import { openVisitsOf, rootOf, type Site } from '../tree/walk.ts';
import { actingOf } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';
import { stopAt } from './return.ts';

export function jump(doc: Doc, command: Command): void {
  const { instance, entry } = doc;
  useAdminRights(doc);
  const site = command.item === undefined ? rootOf(instance) : siteOfItem(doc, command.item);
  const visit = site.branch.at;
  abandon(doc, visit);
  if (visit?.kind === 'task') closeTask(doc, { site, visit });
  entry.status = visit?.status;
  openStatus(doc, site, command);
}

/** Puts a branch at the command's `status`, which must lie directly inside the branch's own split. */
export function openStatus(doc: Doc, site: Site, command: Command): void {
  const { instance, flow, entry } = doc;
  const key = command.status ?? refuse('missing-key', 'status');
  const status = flow.status(key) ?? refuse('unknown-status', key);
  if (status.kind === 'join') refuse('bad-jump', flow.nameOf(key), { en: 'is a join', zh: '是合流状态' });
  if (flow.splitsAround(key).at(-1) !== site.above?.split.status) {
    const cause = site.above
      ? { en: "is not directly inside this branch's split", zh: '不直接位于该分支所属的分流之内' }
      : { en: 'is inside a split', zh: '位于分流之内' };
    refuse('bad-jump', flow.nameOf(key), cause);
  }
  doc.vacate(site);
  // Going back undoes the way since. Returning to a status on it would lead forward, round whatever lies between.
  const stop = stopAt(site, key);
  if (stop) site.branch.path = doc.recall(stop).path;
  entry.target = key;
  if (status.kind !== 'start') instance.state = 'running';
  const choosing = new Choosing(command);
  enter(doc, site, key, undefined, routeFrom(actingOf(doc, command), choosing));
  choosing.close(doc);
}

function siteOfItem({ instance }: Doc, id: string): Site {
  const found = openVisitsOf(instance, 'task').find(({ visit }) =>
    visit.seats.some(({ item }) => item && partId(instance, item.number) === id),
  );
  return found?.site ?? refuse('not-open', id);
}
