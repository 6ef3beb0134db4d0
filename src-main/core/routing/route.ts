import type { Facts } from '../feel/evaluate.ts';
import { type Disposal, nameOf } from '../flow/schema.ts';
import type { Acting } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { refuse } from '../refusals/refusal.ts';
import { enterAuto } from '../statuses/auto.ts';
import { enterEnd } from '../statuses/end.ts';
import { enterHandoff } from '../statuses/handoff.ts';
import { arrive } from '../statuses/join.ts';
import { enterSplit, escapeSplit } from '../statuses/split.ts';
import { enterSubflow } from '../statuses/subflow.ts';
import { enterTask } from '../statuses/task.ts';
import type { Move } from '../step.ts';
import type { Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { assign, holds } from '../turn/scope.ts';
import { Choosing, type Recipients } from './choosing.ts';
import { giveNumber } from './numbering.ts';

/** A document on its way from one person to the next. */
export interface Route {
  sender: Acting;
  choosing: Choosing;
  /** How many statuses it has passed since a person held it. */
  hops: number;
}

export const routeFrom = (sender: Acting, choosing = new Choosing(), hops = 0): Route => ({ sender, choosing, hops });

/** A branch entering a status. */
export interface Entry {
  doc: Doc;
  site: Site;
  via?: Disposal;
  route: Route;
  move: Move;
  /** Already worked out, by a split that opens a branch for each. */
  recipients?: Recipients;
}

/** Takes a disposal from a branch's empty place, out of as many splits as it leads out of. */
export function take(
  doc: Doc,
  from: Site,
  disposal: Disposal,
  route: Route,
  facts: Partial<Facts> = { sender: route.sender },
  recipients?: Recipients,
): void {
  assign(doc, from, disposal.set, facts);
  let site = from;
  while (site.above) {
    const { status } = site.above.split;
    if (disposal.to === doc.flow.statusOf('split', status).join || doc.flow.insideOf(status).has(disposal.to)) break;
    site = escapeSplit(doc, site, site.above);
  }
  enter(doc, site, disposal.to, disposal, route, recipients);
}

export function enter(
  doc: Doc,
  site: Site,
  key: string,
  via: Disposal | undefined,
  before: Route,
  recipients?: Recipients,
): void {
  const status = doc.flow.status(key) ?? refuse('unknown-status', key);
  const route = { ...before, hops: before.hops + 1 };
  const entry: Entry = { doc, site, via, route, move: doc.logMove({ status: key, via: via?.key }), recipients };
  checkProgress(doc, route);
  if (status.number !== undefined) giveNumber(doc, site, status.number);
  if (status.kind === 'auto') enterAuto(entry, status);
  else if (status.kind === 'split') enterSplit(entry, status);
  else if (status.kind === 'join') arrive(entry);
  else if (status.kind === 'subflow') enterSubflow(entry, status);
  else if (status.kind === 'handoff') enterHandoff(entry, status);
  else if (status.kind === 'end') enterEnd(entry, status);
  else enterTask(entry, key);
}

export const MOVES_THAT_NAME_A_LOOP = 100;

function checkProgress({ turn }: Doc, { hops }: Route): void {
  if (++turn.moves > LIMITS.movesPerCommand) {
    refuse(
      'limit-exceeded',
      { en: 'The number of statuses that one command enters', zh: '一次操作进入的状态数' },
      LIMITS.movesPerCommand,
    );
  }
  if (hops <= LIMITS.automaticSteps) return;
  const passed = turn.docs.flatMap(({ entry, flow }) => entry.moves?.map(({ status }) => flow.nameOf(status)) ?? []);
  refuse('automatic-loop', [...new Set(passed.slice(-MOVES_THAT_NAME_A_LOOP))].join(' → '), LIMITS.automaticSteps);
}

export function conditionHolds(doc: Doc, site: Site, disposal: Disposal, facts: Partial<Facts>): boolean {
  return disposal.when === undefined || holds(doc, site, disposal.when, nameOf(disposal), facts);
}

/** Leaves by the first disposal, in file order, whose condition holds. */
export function leaveByCondition(doc: Doc, site: Site, status: string, route: Route, facts?: Partial<Facts>): void {
  const known = { sender: route.sender, ...facts };
  const disposal = doc.flow.disposalsFrom(status).find((one) => conditionHolds(doc, site, one, known));
  take(doc, site, disposal ?? refuse('no-route', doc.flow.nameOf(status)), route, known);
}

/** Passes a status that has nobody, or only its sender, by its one disposal that is not `against`. */
export function skip({ doc, site, route, move }: Entry, why: 'nobody' | 'repeat'): void {
  move.skipped = why;
  const facts = { sender: route.sender, outcomes: [] };
  const [only, another] = doc.flow.disposalsFrom(move.status).filter(({ against }) => !against);
  if (!only || another || !conditionHolds(doc, site, only, facts)) refuse('no-route', doc.flow.nameOf(move.status));
  take(doc, site, only, route, facts);
}
