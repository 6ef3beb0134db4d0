import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import type { Forbiddable } from '../flow/schema.ts';
import type { Acting, TaskVisit, Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { isCandidate } from '../routing/candidates.ts';
import type { LogEntry } from '../step.ts';
import { type Held, holdingsMeant } from '../tree/held.ts';
import { capacityOf, holderOf, instanceOfItem } from '../tree/waits.ts';
import { type Located, openVisitsOf } from '../tree/walk.ts';
import type { Doc } from './doc.ts';
import { applyEdits } from './edits.ts';

/** A work item in the hands of the command's actor. */
export interface Holding extends Omit<Held, 'item'> {
  /** Its holder in the post that they act in. Under a proxy, that is the person who is away. */
  acting: Acting;
}

export function whoIs({ world: { directory } }: Doc, acting: Acting): LogEntry['who'] {
  const post = directory.postOf(acting);
  const { department, company } = directory.placeOf(post);
  return { name: directory.nameOf(acting.person), department: (department ?? company)?.name, post: post?.title };
}

export function actingOf({ world: { directory } }: Pick<Doc, 'world'>, { actor, post }: Command): Acting {
  if (post === undefined) return { person: actor };
  if (!directory.person(actor)?.posts.some(({ unit }) => unit === post))
    refuse('unknown-post', directory.nameOf(actor), post);
  return { person: actor, post };
}

/** Takes up the work item that the command means, if the actor holds one, and writes the command's edits. */
export function takeItemIfHeld(doc: Doc, command: Command): Holding | undefined {
  const { instance, world, entry } = doc;
  const [held, another] = holdingsMeant(instance, command, world);
  if (!held) return undefined;
  if (another) refuse('ambiguous', 'item');
  const { seat, visit, item } = held;
  const person = holderOf(seat);
  checkReceiver(doc, command.actor);
  let acting: Acting = person === seat.person && seat.post !== undefined ? { person, post: seat.post } : { person };
  if (person === command.actor) {
    if (command.post !== undefined) acting = actingOf(doc, command);
    entry.who = whoIs(doc, acting);
  } else {
    checkNewcomer(doc, held, command.actor);
    entry.onBehalfOf = { id: person, name: world.directory.nameOf(person) };
  }
  entry.status = visit.status;
  entry.item = item;
  entry.capacity = capacityOf(seat);
  applyEdits(doc, held, command);
  return { ...held, acting };
}

export function takeItem(doc: Doc, command: Command): Holding {
  return takeItemIfHeld(doc, command) ?? refuseNotHeld(doc, command);
}

/** As `takeItem`, for what an assistant or a delegate may not do. */
export function takeSeat(doc: Doc, command: Command): Holding {
  const holding = takeItem(doc, command);
  if (capacityOf(holding.seat)) refuse('reply-only');
  return holding;
}

/** How far back to look for whoever closed an item that the command does not name. */
const RECENT_STEPS = 30;

export function refuseNotHeld(
  { instance, world, turn, before }: Doc,
  { actor, item }: Command,
  otherwise: 'not-holder' | 'ended' = 'not-holder',
): never {
  const { directory } = world;
  const people = [actor, ...directory.principalsOf(actor, world.now)];
  for (const { visit } of openVisitsOf(instance, 'task')) {
    const claimer = visit.seats.find(({ id }) => id === visit.claimedBy)?.person;
    if (claimer !== undefined && claimer !== actor && visit.seats.some(({ person }) => person === actor)) {
      refuse('claimed', directory.nameOf(claimer));
    }
  }
  const named =
    item !== undefined && instanceOfItem(item) === instance.id ? Number(item.slice(instance.id.length + 1)) : undefined;
  if (people.some((person) => turn.family.participant(instance.id, person)) && (item === undefined || named)) {
    const latest = before?.revision ?? 0;
    for (let step = latest; step > (named ? 0 : Math.max(0, latest - RECENT_STEPS)); step--) {
      const { entry, record } = turn.family.step(instance.id, step);
      if (!record.items?.some(([number, person]) => people.includes(person) && (named ?? number) === number)) continue;
      if (entry.who) refuse('already-handled', entry.who.name);
      break;
    }
  }
  return refuse(otherwise);
}

/** Records that the holder has acted, which bars taking back the send that brought them the document. */
export function noteActed(doc: Doc, { acting }: Holding, standing: number = STANDING.acted, lastSend?: number): void {
  doc.involve(acting.person, standing, lastSend);
  if (doc.entry.onBehalfOf && doc.entry.actor !== undefined) doc.involve(doc.entry.actor, standing);
}

export function touch(doc: Doc, holding: Holding, standing?: number): void {
  holding.visit.touched = true;
  noteActed(doc, holding, standing);
}

export const anyoneActedIn = (visit: Visit): boolean =>
  visit.kind === 'task' && (visit.touched === true || visit.seats.some(({ vote }) => vote));

export function hasActed({ turn, instance }: Doc, person: string): boolean {
  return (turn.family.participant(instance.id, person)?.standing ?? 0) >= STANDING.acted;
}

export function useAdminRights({ world, entry }: Doc): void {
  if (!world.admin) refuse('admin-only');
  entry.capacity = 'admin';
}

export function checkSenderOrAdmin(doc: Doc, { sender }: Visit, actor: string): void {
  if (sender?.person === actor) return;
  if (!doc.world.admin)
    refuse('not-permitted', { en: 'whoever sent the document there, or an admin,', zh: '该环节的推送人或管理员' });
  useAdminRights(doc);
}

export function checkUnseated(doc: Doc, { seats }: TaskVisit, people: readonly string[]): void {
  const seated = new Set(seats.map(({ person }) => person));
  const already = people.find((person) => seated.has(person));
  if (already !== undefined) refuse('has-seat', doc.world.directory.nameOf(already));
}

export function checkNotForbidden(doc: Doc, status: string, what: Forbiddable): void {
  if (!doc.flow.settings(status).forbid?.includes(what)) return;
  if (!doc.world.admin) refuse('forbidden', doc.flow.nameOf(status));
  useAdminRights(doc);
}

export function checkReceiver(doc: Doc, id: string): void {
  if (doc.canReceive(id)) return;
  const person = doc.world.directory.person(id) ?? refuse('unknown-person', id);
  refuse(person.active ? 'no-clearance' : 'inactive', person.name);
}

/** Anyone may be brought into a visit, except a starter whom its rule would not have named. */
export function checkNewcomer(doc: Doc, located: Located<TaskVisit>, id: string): void {
  checkReceiver(doc, id);
  if (id === doc.instance.starter.person && !isCandidate(doc, located, id)) {
    refuse('starter-excluded', doc.world.directory.nameOf(id));
  }
}

/** The command's `to`, where it must be a list. */
export function peopleIn({ to, action }: Command): string[] {
  if (to === undefined) refuse('missing-key', 'to');
  if (!Array.isArray(to)) refuse('unexpected-key', 'to: { … }', action);
  return to.length > 0 ? [...new Set(to)] : refuse('empty-choice');
}

export function onePersonIn(command: Command): string {
  const [person, another] = peopleIn(command);
  return person !== undefined && another === undefined ? person : refuse('one-person');
}

/** The one visit that a command means where its actor holds no item: by `status`, then by what `fits`. */
export function pickVisit<Found extends Located>(
  doc: Doc,
  { status }: Command,
  open: Found[],
  fits: (found: Found) => boolean = () => true,
): Found {
  if (status !== undefined && !doc.flow.status(status)) refuse('unknown-status', status);
  const named = open.filter(({ visit }) => (status ?? visit.status) === visit.status);
  const fitting = named.length > 1 ? named.filter(fits) : named;
  const [found, another] = fitting.length > 0 ? fitting : named;
  if (!found) return status === undefined ? refuse('not-holder') : refuse('not-open', doc.flow.nameOf(status));
  if (another) refuse('ambiguous', status === undefined ? 'status' : 'from');
  doc.entry.status = found.visit.status;
  return found;
}
