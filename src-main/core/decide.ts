import { addSigner } from './actions/add-signer.ts';
import { adopt } from './actions/adopt.ts';
import { amend } from './actions/amend.ts';
import { cancel } from './actions/cancel.ts';
import { answer, continueAfterChildren } from './actions/carry-on.ts';
import { circulate } from './actions/circulate.ts';
import { claim, release } from './actions/claim.ts';
import { deadline } from './actions/deadline.ts';
import { delegate } from './actions/delegate.ts';
import { edit } from './actions/edit.ts';
import { extend } from './actions/extend.ts';
import { generated } from './actions/generate.ts';
import { handover } from './actions/handover.ts';
import { jump } from './actions/jump.ts';
import { migrate } from './actions/migrate.ts';
import { read } from './actions/read.ts';
import { removeSigner } from './actions/remove-signer.ts';
import { reopen } from './actions/reopen.ts';
import { reply } from './actions/reply.ts';
import { resend } from './actions/resend.ts';
import { returnTo } from './actions/return.ts';
import { save } from './actions/save.ts';
import { send } from './actions/send.ts';
import { start } from './actions/start.ts';
import { resume, suspend } from './actions/suspend.ts';
import { transfer } from './actions/transfer.ts';
import { urge } from './actions/urge.ts';
import { voidInstance } from './actions/void.ts';
import { withdraw } from './actions/withdraw.ts';
import { type Action, type AnyCommand, type Command, isSystemCommand, type SystemCommand } from './command.ts';
import type { Decision, Family, World } from './decision.ts';
import { hasEnded } from './instance.ts';
import { attempt, refuse } from './refusals/refusal.ts';
import { actsOnItem } from './tree/held.ts';
import { isMoving } from './tree/waits.ts';
import { findVisit } from './tree/walk.ts';
import type { Doc } from './turn/doc.ts';
import { finish } from './turn/finish.ts';
import { refuseNotHeld } from './turn/holding.ts';
import { Turn } from './turn/turn.ts';

const ACTIONS: Record<Exclude<Action, 'start'>, (doc: Doc, command: Command) => void> = {
  save,
  send,
  return: returnTo,
  withdraw,
  resend,
  urge,
  circulate,
  read,
  reply,
  addSigner,
  removeSigner,
  transfer,
  delegate,
  claim,
  release,
  amend,
  cancel,
  jump,
  void: voidInstance,
  suspend,
  resume,
  edit,
  reopen,
  handover,
  extend,
  migrate,
};

/** All the rules. It has no I/O, clock or randomness of its own, and changes nothing that it is given. */
export function decide(family: Family, command: AnyCommand, world: World): Decision {
  return conclude(new Turn(family, world, command));
}

export function conclude(turn: Turn): Decision {
  const refusal = attempt(() => play(turn));
  return refusal ? { refusal } : finish(turn);
}

/** Carries the command out on the turn's working copies, or throws its refusal. */
export function play(turn: Turn): void {
  const { command } = turn;
  if (isSystemCommand(command)) {
    playSystemCommand(turn, command);
    return;
  }
  const { actor, action, opinion, business } = command;
  const person = turn.world.directory.person(actor);
  if (!person && !turn.world.admin) refuse('unknown-person', actor);
  if (person && !person.active) refuse('inactive', person.name);

  let doc: Doc;
  if (action === 'start') {
    doc = command.imported ? adopt(turn, command, command.imported) : start(turn, command);
  } else {
    doc = turn.edit(command.instance ?? refuse('missing-key', 'instance'), action);
    doc.entry.opinion = opinion;
    checkState(doc, command);
    if (person && person.clearance < doc.instance.secrecy && !turn.world.admin && action !== 'read')
      refuse('no-clearance', person.name);
    ACTIONS[action](doc, command);
    checkNothingIgnored(doc, command);
  }
  doc.entry.business = business;
}

function checkState(doc: Doc, command: Command): void {
  const { instance } = doc;
  const { action } = command;
  if (action === 'read' || action === 'reopen' || (action === 'circulate' && instance.state === 'completed')) return;
  if (instance.state === 'completed' && actsOnItem(command)) refuseNotHeld(doc, command, 'ended');
  if (hasEnded(instance)) refuse('ended');
  if (instance.parked && action !== 'handover') refuse('parked');
  if (instance.state === 'suspended' && action !== 'resume' && action !== 'void') refuse('suspended');
}

/** What a person typed is either written or refused, never dropped. */
function checkNothingIgnored({ edited, instance }: Doc, command: Command): void {
  const { action, fields = {}, attachments, title, urgency, secrecy } = command;
  if (!edited && Object.keys(fields).length > 0) refuse('unexpected-key', 'fields', action);
  if (!edited && attachments?.length) refuse('unexpected-key', 'attachments', action);
  if (title !== undefined && title.trim() !== instance.title) refuse('unexpected-key', 'title', action);
  if (urgency !== undefined && urgency !== instance.urgency) refuse('unexpected-key', 'urgency', action);
  if (secrecy !== undefined && secrecy !== instance.secrecy) refuse('unexpected-key', 'secrecy', action);
}

function playSystemCommand(turn: Turn, command: SystemCommand): void {
  const doc = turn.edit(command.instance, command.action);
  const located = (isMoving(doc.instance) ? findVisit(doc.instance, command.visit) : undefined) ?? refuse('visit-gone');
  doc.entry.status = located.visit.status;
  if (command.action === 'deadline') deadline(doc, located);
  else if (command.action === 'generated') generated(doc, located, command.contents);
  else if (command.action === 'answer') answer(doc, located, command.fields);
  else continueAfterChildren(doc, located);
}
