import { dequal } from 'dequal';
import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { hiddenAt } from '../flow/flow.ts';
import type { Acting, Instance, Seat, TaskVisit, Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { candidatesOf } from '../routing/candidates.ts';
import { translateBranch } from '../tree/translate.ts';
import { everyMemoryOf, openVisitsOf, rootOf, visitsIn, withoutItem } from '../tree/walk.ts';
import { concealedFrom, keepFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { onePersonIn } from '../turn/named.ts';
import { checkNewcomer, checkReceiver, useAdminRights } from '../turn/rights.ts';

/** Gives one person all that another has in an instance: seats, children still to start, and the starter's rights. */
export function handover(doc: Doc, command: Command): void {
  const { instance, flow, world, entry, before } = doc;
  useAdminRights(doc);
  const from = command.from ?? refuse('missing-key', 'from');
  const heir = onePersonIn(command);
  if (heir === from) refuse('one-person');
  checkReceiver(doc, heir);
  for (const { site, visit: open } of openVisitsOf(instance, 'task')) {
    for (const visit of visitsIn(open, { parked: true })) {
      if (visit.kind === 'task' && awaits(visit, from)) checkNewcomer(doc, { site, visit }, heir);
    }
  }

  const passed = <One extends Acting>(one: One): One =>
    one.person === from ? { ...one, person: heir, post: undefined } : one;
  // Translating nothing gives a copy that reaches into what is parked, which is otherwise shared with earlier states.
  instance.root = translateBranch(instance.root, { step: doc.step, statuses: {} });
  for (const visit of visitsIn(instance.root.at, { parked: true })) {
    if (awaits(visit, from)) keepFrom(instance, [from, heir], hiddenAt(flow.settings(visit.status)));
    if (visit.kind === 'task') passSeats(doc, visit, from, heir);
    if (visit.kind === 'subflow')
      visit.children = visit.children.map((child) => (child.outcome === undefined ? passed(child) : child));
  }
  for (const memory of everyMemoryOf(instance)) {
    const handled = Object.entries(memory.handled ?? {}).map(([status, known]) => {
      const inherits = flow.status(status) && known.people.some(({ person }) => person === from);
      if (
        inherits &&
        heir === instance.starter.person &&
        !candidatesOf(doc, rootOf(instance), status, undefined, undefined).find(heir)
      )
        refuse('starter-excluded', world.directory.nameOf(heir));
      const people = new Map(known.people.map(passed).map((one) => [one.person, one]));
      return [status, { ...known, people: [...people.values()] }] as const;
    });
    memory.handled &&= Object.fromEntries(handled);
  }
  instance.readings &&= instance.readings.map((reading) =>
    reading.person === from ? { ...reading, person: heir } : reading,
  );
  instance.origin &&= { ...instance.origin, relay: instance.origin.relay?.map(passed) };
  // Rules about the starter's department follow the heir only if they have no post in the one it was started in.
  const unit = world.directory.postOf(instance.starter)?.unit;
  if (instance.starter.person === from) {
    instance.starter = { person: heir, post: unit };
    doc.involve(heir, STANDING.held);
  }

  const parts = (one = instance) => JSON.parse(JSON.stringify([one.root, one.starter, one.handled, one.origin]));
  if (dequal(parts(), parts(before))) refuse('no-seat', world.directory.nameOf(from));
  instance.handovers = [...(instance.handovers ?? []), { step: doc.step, from, to: heir }];
  keepFrom(instance, [heir], concealedFrom(instance, from));
  doc.involve(from, STANDING.held);
  Object.assign(entry, { onBehalfOf: { id: from, name: world.directory.nameOf(from) }, people: [heir] });
}

/** Who has taken over what a person did at a step: themselves, unless it has been handed over since. */
export function heirOf({ handovers = [] }: Instance, person: string, step: number): string {
  return handovers.reduce((one, later) => (later.step > step && later.from === one ? later.to : one), person);
}

function awaits(visit: Visit, person: string): boolean {
  if (visit.kind === 'task')
    return visit.seats.some((seat) => !seat.vote && [seat.person, seat.delegate].includes(person));
  return (
    visit.kind === 'subflow' && visit.children.some((child) => child.person === person && child.outcome === undefined)
  );
}

function passSeats(doc: Doc, visit: TaskVisit, from: string, heir: string): void {
  const seated = visit.seats.some(({ person }) => person === heir);
  visit.seats = visit.seats.flatMap((seat): Seat[] => {
    if (seat.delegate === from) return [withoutItem({ ...seat, delegate: seat.person === heir ? undefined : heir })];
    if (seat.person !== from || seat.vote) return [seat];
    const delegate = seat.delegate === heir ? undefined : seat.delegate;
    if (!seated) return [withoutItem({ ...seat, person: heir, post: undefined, delegate })];
    // Nobody may have two votes. Where any one will do, the heir's own seat is enough.
    if (visit.mode !== 'any') refuse('has-seat', doc.world.directory.nameOf(heir));
    if (visit.claimedBy === seat.id) visit.claimedBy = undefined;
    return [];
  });
}
