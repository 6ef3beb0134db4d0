import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { abandon, dropChild } from '../family/children.ts';
import { refuse } from '../refusals/refusal.ts';
import { forgetHandler } from '../routing/candidates.ts';
import { announce, checkHoldersCleared, putBack } from '../routing/restore.ts';
import type { MoveUndo, Undo, VoteUndo } from '../step.ts';
import { putOffDeadlines, restartClocks } from '../time/deadline.ts';
import { changeSeat } from '../tree/seats.ts';
import { migrationsSince } from '../tree/translate.ts';
import { findVisit, openVisits, rootOf, sitesUnder, visitsUnder } from '../tree/walk.ts';
import { anyoneActedIn } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { checkNotForbidden, checkReceiver } from '../turn/rights.ts';
import { writeFields } from '../turn/scope.ts';
import { amendHeading } from './amend.ts';
import { heirOf } from './handover.ts';

export function withdraw(doc: Doc, { actor }: Command): void {
  const { entry, world } = doc;
  checkReceiver(doc, actor);
  const { step, undo } = latestSend(doc, actor);
  checkNotForbidden(doc, undo.status, 'withdraw');
  if (undo.kind === 'vote') takeBackVote(doc, undo, step);
  else takeBackMove(doc, undo, step);

  const restored = findVisit(doc.instance, undo.visit);
  if (restored) forgetHandler(doc, restored, undo.person);
  doc.involve(undo.person, STANDING.sent, 0);
  if (undo.person !== actor) entry.onBehalfOf = { id: undo.person, name: world.directory.nameOf(undo.person) };
  Object.assign(entry, { status: undo.status, undoes: step });
}

/** The actor's latest send, their own or one that they made as a proxy, if anything that it left is still in place. */
function latestSend(doc: Doc, actor: string): { step: number; undo: Undo } {
  const { instance, world, turn } = doc;
  const sends = [actor, ...world.directory.principalsOf(actor, world.now)].flatMap((person) => {
    const participant = turn.family.participant(instance.id, person);
    if (participant?.standing !== STANDING.sent) return [];
    const step = participant.lastSend || latestTrace(doc, person);
    const { entry, record } = step ? turn.family.step(instance.id, step) : {};
    return entry && (person === actor || entry.actor === actor) ? [{ step, person, undo: record?.undo }] : [];
  });
  const { step, person, undo } = sends.sort((a, b) => b.step - a.step)[0] ?? refuse('nothing-to-withdraw');
  const stands = migrationsSince(instance, step).length === 0 && heirOf(instance, person, step) === person;
  return undo?.person === person && stands ? { step, undo } : refuse('too-late');
}

/** After a withdrawal, the send before it is found by its mark on the tree: a visit, a vote or an arrival. */
function latestTrace({ instance }: Doc, person: string): number {
  const traces = sitesUnder(rootOf(instance)).flatMap(({ branch: { at, arrival } }) => [
    arrival?.sender === person ? arrival.step : 0,
    at?.sender?.person === person ? at.step : 0,
    ...(at?.kind === 'task' ? at.seats.map((seat) => (seat.person === person ? (seat.vote?.step ?? 0) : 0)) : []),
  ]);
  return traces.reduce((a, b) => Math.max(a, b), 0);
}

function takeBackVote(doc: Doc, { visit: id, seat }: Undo & VoteUndo, step: number): void {
  const { site, visit } = findVisit(doc.instance, id) ?? refuse('too-late');
  if (visit.kind !== 'task' || !visit.seats.some((one) => one.id === seat.id && one.vote?.step === step))
    refuse('too-late');
  changeSeat(visit, seat.id, () => seat);
  if (seat.person !== doc.entry.actor) checkHoldersCleared(doc, site);
}

function takeBackMove(doc: Doc, undo: Undo & MoveUndo, step: number): void {
  const { instance, turn } = doc;
  const { before, children = [], dropped = [] } = undo;
  const site = sitesUnder(rootOf(instance)).find(({ branch }) => branch.id === before.id) ?? refuse('too-late');
  const open = visitsUnder(site).map(({ visit }) => visit);
  const asLeft = open.length === undo.opened.length && open.every(({ id }, index) => id === undo.opened[index]);
  const { arrival } = site.branch;
  const arrivedSince = arrival !== undefined && (arrival.sealed || arrival.step !== step);
  const untouched = (id: string) => {
    const child = turn.peek(id);
    return child.state === 'draft' && !openVisits(child).some(({ visit }) => anyoneActedIn(visit));
  };
  if (!asLeft || arrivedSince || open.some(anyoneActedIn) || !children.every(untouched)) refuse('too-late');

  // A child that it cancelled cannot come back once an admin has reopened it on its own.
  if (dropped.some(([id]) => turn.peek(id).origin?.awaitedBy === undefined)) refuse('too-late');
  for (const { status } of open) checkNotForbidden(doc, status, 'withdraw');

  abandon(doc, site.branch.at);
  for (const id of children) dropChild(doc, id);
  putBack(doc, site, before);
  if (undo.unmerged) writeFields(doc, site, undo.unmerged);
  const { at } = turn.family.step(instance.id, step).entry;
  putOffDeadlines(doc, site.branch.at, { at, pausedFor: undo.pausedFor });
  const restored = dropped.map(([id, state]) => {
    const child = turn.edit(id, 'restore');
    Object.assign(child.instance, { state, endedAt: undefined });
    restartClocks(child, at);
    return child;
  });
  for (const child of restored) amendHeading(child, { secrecy: Math.max(instance.secrecy, child.instance.secrecy) });
  announce(doc, site);
}
