import { dequal } from 'dequal';
import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { poolOf } from '../directory/rules.ts';
import { abandon } from '../family/children.ts';
import { type Disposal, nameOf } from '../flow/schema.ts';
import { hasEnded, type Instance } from '../instance.ts';
import { own } from '../names.ts';
import { attempt, type RefusalCode, Refused, refuse } from '../refusals/refusal.ts';
import { firstSenderOf, rememberHandler } from '../routing/candidates.ts';
import { hasChoice } from '../routing/choosing.ts';
import { checkRouteStands } from '../routing/parking.ts';
import { checkAvailable, settle } from '../statuses/verdict.ts';
import type { MoveUndo } from '../step.ts';
import { changeSeat } from '../tree/seats.ts';
import { copyBranch, rootOf, type Site, sitesUnder, visitsUnder, withoutItem } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { checkForm } from '../turn/edits.ts';
import { type Holding, noteActed, takeSeat } from '../turn/holding.ts';
import { fieldsAt, pick, ruleContextOf } from '../turn/scope.ts';
import { Turn } from '../turn/turn.ts';
import { checkNotAwaitingReaders } from './circulate.ts';
import { signForOriginal } from './read.ts';

export function send(doc: Doc, command: Command): void {
  sendFrom(doc, takeSeat(doc, command), command);
}

export function sendFrom(doc: Doc, holding: Holding, command: Command): void {
  const { instance, step } = doc;
  const { site, visit, seat, acting } = holding;
  const { parked } = visit;
  const disposal = command.disposal === undefined ? undefined : offeredDisposal(doc, holding, command.disposal);
  if (!disposal) checkRouteStands(doc, site, parked ?? refuse('disposal-required'));
  if (!doc.turn.rehearsal?.incomplete && !doc.turn.probe) {
    checkNobodyAwaited(doc, holding);
    if (disposal?.requireOpinion && !command.opinion?.trim()) refuse('opinion-required', nameOf(disposal));
    checkForm(doc, holding);
  }
  if (Array.isArray(command.to) && command.to.length === 0) refuse('empty-choice');

  const before = { ...instance, root: copyBranch(instance.root) };
  if (disposal && parked) {
    abandon(doc, visit);
    visit.parked = undefined;
    visit.touched = true;
    visit.seats = visit.seats.map(({ vote: _, ...unsent }) => unsent);
  }
  const { to, assist, inform } = command;
  const vote = { step, disposal: disposal?.key, to, assist, inform };
  changeSeat(visit, seat.id, (voter) => ({ ...withoutItem(voter), post: acting.post, vote }));
  doc.entry.disposal = disposal?.key;
  rememberHandler(doc, holding, acting);
  noteActed(doc, holding, STANDING.sent, step);
  if (instance.state === 'draft') {
    instance.state = 'running';
    signForOriginal(doc);
  }

  const decided = settle(doc, holding, acting);
  if (!decided && disposal && hasChoice(command)) checkChoiceAhead(doc, command);
  const endedDirectReturn = parked !== undefined && (decided || disposal !== undefined);
  if (endedDirectReturn || hasEnded(instance)) return;
  const undo = doc.moved ? moveUndo(doc, before, doc.moved) : { kind: 'vote' as const, seat: withoutItem(seat) };
  if (undo) doc.record.undo = { person: acting.person, status: visit.status, visit: visit.id, ...undo };
}

function offeredDisposal(doc: Doc, { site, visit, acting }: Holding, key: string): Disposal {
  const { flow } = doc;
  const disposal = flow.disposal(key);
  if (disposal?.from !== visit.status) {
    const choices = flow.disposalsFrom(visit.status).map((choice) => choice.key);
    refuse('unknown-disposal', key, flow.nameOf(visit.status), choices.join(', '));
  }
  const { allowed } = disposal;
  if (allowed && !poolOf(allowed, ruleContextOf(doc, site, firstSenderOf(visit), allowed)).find(acting.person)) {
    refuse('disposal-not-allowed', nameOf(disposal));
  }
  checkAvailable(doc, site, disposal, acting);
  return disposal;
}

export function checkNobodyAwaited(doc: Doc, holding: Pick<Holding, 'visit' | 'seat'>): void {
  if (holding.visit.generating) refuse('awaiting-files');
  const assistants = holding.visit.mode === 'lead' ? holding.visit.seats.filter(({ assists }) => assists) : [];
  if (assistants.length > 0) {
    refuse(
      'awaiting-assistants',
      assistants
        .slice(0, 10)
        .map(({ person }) => doc.world.directory.nameOf(person))
        .join(', '),
    );
  }
  checkNotAwaitingReaders(doc, holding.seat);
}

const ABOUT_THE_CHOICE: readonly RefusalCode[] = [
  'empty-choice',
  'not-a-candidate',
  'choice-forbidden',
  'choice-unused',
  'choice-needs-map',
  'one-lead',
  'has-seat',
  'starter-excluded',
  'unknown-person',
  'unknown-status',
  'inactive',
  'no-clearance',
];

/** A vote's choice is used only when the visit is decided, but is checked now, while its maker can mend it. */
function checkChoiceAhead({ turn, instance }: Doc, command: Command): void {
  const trial = new Turn(turn.family, turn.world, command, { ...turn.rehearsal, decisive: true });
  const refusal = attempt(() => send(trial.edit(instance.id, 'send'), command));
  if (refusal && ABOUT_THE_CHOICE.includes(refusal.code)) throw new Refused(refusal);
}

function moveUndo(doc: Doc, before: Instance, moved: Site): MoveUndo | undefined {
  const { instance, turn } = doc;
  const opened = visitsUnder(moved).map(({ visit }) => visit);
  const was = sitesUnder(rootOf(before)).find(({ branch }) => branch.id === moved.branch.id);
  if (!was || opened.some(({ kind, generating }) => kind === 'call' && !generating)) return undefined;
  const undo: MoveUndo = { kind: 'move', before: was.branch, opened: opened.map(({ id }) => id) };
  if (instance.pausedFor) undo.pausedFor = instance.pausedFor;
  if (doc.merged.length > 0) {
    const [then, now] = [fieldsAt(before, was), fieldsAt(instance, moved)];
    undo.unmerged = pick(
      then,
      doc.merged.filter((key) => !dequal(own(then, key) ?? null, own(now, key) ?? null)),
    );
  }
  if (turn.docs.length > 1) {
    const started = turn.docs.filter((other) => other !== doc && !other.before && !hasEnded(other.instance));
    undo.children = started.map((child) => child.instance.id);
    undo.dropped = turn.dropped;
  }
  return undo;
}
