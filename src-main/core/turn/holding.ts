import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import type { Acting } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { type Held, holdingsMeant } from '../tree/held.ts';
import { capacityOf, holderOf, instanceOfItem } from '../tree/waits.ts';
import { openVisitsOf } from '../tree/walk.ts';
import { actingOf, whoIs } from './actor.ts';
import type { Doc } from './doc.ts';
import { applyEdits } from './edits.ts';
import { checkNewcomer, checkReceiver } from './rights.ts';

/** A work item in the hands of the command's actor. */
export interface Holding extends Omit<Held, 'item'> {
  /** Its holder in the post that they act in. Under a proxy, that is the person who is away. */
  acting: Acting;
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
