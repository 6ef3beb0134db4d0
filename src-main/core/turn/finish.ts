import { generateEffect } from '../actions/generate.ts';
import { type Applied, type Change, type Effect, STANDING, type WorkItem } from '../decision.ts';
import { callOf } from '../flow/flow.ts';
import type { Instance, Seat, TaskVisit } from '../instance.ts';
import { own } from '../names.ts';
import { NAMES_KEPT } from '../step.ts';
import { planDeadline } from '../time/deadline.ts';
import { isKnownRegular } from '../tree/seats.ts';
import { awaitsEngine, deadlinesOf, isLive, isMoving, partId, turnsIn, workItemOf } from '../tree/waits.ts';
import { type Located, openVisits, withoutItem } from '../tree/walk.ts';
import { whoIs } from './actor.ts';
import { conceal } from './conceal.ts';
import type { Doc } from './doc.ts';
import { fieldsAt, pick } from './scope.ts';
import type { Turn } from './turn.ts';

/**
 * Actions change only the tree. Work items, deadlines, calls and continuations all follow from how it differs from
 * what it was, so that no action can leave one behind.
 */
export function finish(turn: Turn): Applied {
  const changes = turn.docs.map(changeOf);
  return { instance: changes[0]?.after.id ?? '', changes, effects: turn.effects, numbers: turn.numbers };
}

function changeOf(doc: Doc): Change {
  const { before, instance, entry, record } = doc;
  const visits = openVisits(instance);
  const earlier = before ? openVisits(before) : [];
  const opened: WorkItem[] = [];
  for (const located of visits) {
    if (located.visit.kind === 'task') dealItems(doc, located.visit, opened);
    planDeadline(doc, located);
  }
  const closed = before ? closedItems(before, earlier, visits) : [];
  for (const { person } of closed) doc.involve(person, STANDING.held);
  if (closed.length > 0) record.items = closed.map(({ number, person, status }) => [number, person, status]);
  conceal(doc, opened);
  completeEntry(doc);
  doc.turn.effects.push(...fileEffects(doc), ...engineEffects(doc, earlier, visits));
  return {
    before,
    after: instance,
    step: { entry, record },
    opened,
    closed,
    participants: [...doc.participants.values()],
    mail: doc.mail,
    read: doc.read,
    deadlines: [...earlier, ...visits].some(({ visit }) => visit.deadline) ? deadlineChanges(doc) : [],
  };
}

function dealItems(doc: Doc, visit: TaskVisit, opened: WorkItem[]): void {
  const allHaveTurn = isLive(doc.instance) && visit.mode !== 'inTurn' && visit.claimedBy === undefined;
  if (allHaveTurn && isKnownRegular(visit)) return;
  const hasTurn = isLive(doc.instance) ? turnsIn(visit) : () => false;
  const isSettled = (seat: Seat) => hasTurn(seat) === (seat.item !== undefined);
  if (visit.seats.every(isSettled)) return;
  visit.seats = visit.seats.map((seat) => {
    if (isSettled(seat)) return seat;
    if (seat.item) return withoutItem(seat);
    const item = { number: doc.nextSerial(), since: doc.world.now };
    opened.push(workItemOf(doc.instance, visit, seat, item));
    return { ...seat, item };
  });
}

function closedItems(before: Instance, earlier: Located[], visits: Located[]): WorkItem[] {
  const seatsNow = new Map(visits.map(({ visit }) => [visit.id, visit.kind === 'task' ? visit.seats : []]));
  const closed: WorkItem[] = [];
  for (const { visit } of earlier) {
    if (visit.kind !== 'task') continue;
    const seats = seatsNow.get(visit.id) ?? [];
    let numbers: Set<number | undefined> | undefined;
    for (let index = 0; index < visit.seats.length; index++) {
      const [seat, now] = [visit.seats[index], seats[index]];
      // Unlike `===`, `Object.is` does not fetch a seat from memory to rule out NaN.
      if (Object.is(now, seat) || !seat?.item || now?.item?.number === seat.item.number) continue;
      // A vote leaves every seat in its place, so only adding or removing seats calls for a search.
      if (now?.id !== seat.id) numbers ??= new Set(seats.map(({ item }) => item?.number));
      if (!numbers?.has(seat.item.number)) closed.push(workItemOf(before, visit, seat, seat.item));
    }
  }
  return closed;
}

function deadlineChanges({ before, instance }: Doc): Change['deadlines'] {
  const gone = new Map((before ? deadlinesOf(before) : []).map(({ visit, at }) => [visit, at]));
  const changed = deadlinesOf(instance).filter(({ visit, at }) => {
    const was = gone.get(visit);
    gone.delete(visit);
    return was !== at;
  });
  return [...changed, ...[...gone.keys()].map((visit) => ({ visit }))];
}

function completeEntry(doc: Doc): void {
  const { before, instance, entry } = doc;
  if (instance.state !== before?.state) {
    entry.state = instance.state;
    entry.outcome = instance.outcome;
  }
  if (entry.actor !== undefined) entry.who ??= whoIs(doc, { person: entry.actor });
  const named = [entry, ...(entry.moves ?? [])].flatMap(({ people = [] }) => people.slice(0, NAMES_KEPT));
  if (named.length > 0) {
    // With a prototype, V8 would make a class for each combination of people.
    const names: Record<string, string> = Object.create(null);
    for (const id of named) names[id] = doc.world.directory.nameOf(id);
    entry.names = names;
  }
  const { fields } = entry;
  const inBranch = Object.keys(fields ?? {}).filter((key) => own(fields, key) !== (own(instance.fields, key) ?? null));
  if (inBranch.length > 0) entry.outside = pick(instance.fields, inBranch);
}

function fileEffects({ before, instance, entry, world, archive, moved }: Doc): Effect[] {
  const { id, place, attachments } = instance;
  const changed = attachments !== before?.attachments;
  const stepped = moved !== undefined || entry.action === 'send';
  if (attachments.length + (before?.attachments.length ?? 0) === 0 || !(changed || stepped)) return [];
  instance.snapshots = (instance.snapshots ?? 0) + 1;
  const snapshot = { number: instance.snapshots, person: entry.actor ?? 'system', at: world.now };
  return [{ kind: 'files', instance: id, place, attachments, snapshot, archive, filing: instance.filing }];
}

function engineEffects(doc: Doc, earlier: Located[], visits: Located[]): Effect[] {
  const { before, instance, flow } = doc;
  const waiting = isMoving(instance) ? visits.filter(({ visit }) => awaitsEngine(visit)) : [];
  if (waiting.length === 0) return [];
  const asked = new Set(
    before && isMoving(before) ? earlier.filter(({ visit }) => awaitsEngine(visit)).map(({ visit }) => visit.id) : [],
  );
  return waiting
    .filter(({ visit }) => !asked.has(visit.id))
    .map(({ site, visit }): Effect => {
      if (visit.generating) return generateEffect(doc, { site, visit });
      const call = callOf(flow.settings(visit.status));
      if (!call) return { kind: 'continue', instance: instance.id, visit: visit.id };
      const fields = pick(fieldsAt(instance, site), call.send ?? []);
      return {
        kind: 'call',
        instance: instance.id,
        visit: visit.id,
        name: call.name,
        key: partId(instance, visit.id),
        fields,
      };
    });
}
