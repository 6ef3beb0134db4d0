import { wouldActOnDeadline } from '../actions/deadline.ts';
import type { Disposal } from '../flow/schema.ts';
import type { Acting, TaskVisit } from '../instance.ts';
import { awaitsEngine, partId } from '../tree/waits.ts';
import { findVisit } from '../tree/walk.ts';
import { oneOfEach } from './memo.ts';
import { type Mover, type Outcome, Unsettled } from './moves.ts';
import { type Leaf, leavesOf, relationsOf } from './position.ts';
import type { Stage } from './stage.ts';
import { type Act, memberOf, type State, withVisitChanged } from './state.ts';

/** All that one holder, or the engine, can do at a leaf. */
export interface Options {
  leaf: Leaf;
  holder?: Acting;
  /** It is the deadline that acts, beside whoever holds the visit. */
  lapse?: boolean;
  ways: { disposal?: Disposal; outcomes: Outcome[] }[];
}

/** A state either has moves, or first comes apart into the values that were typed on the way to it. */
export type Expansion = { settled: State[] } | { options: Options[] };

export function expand(stage: Stage, mover: Mover, state: State): Expansion {
  const blank: State = { ...state, from: state, acts: [], amendments: [], taken: [] };
  const options: Options[] = [];
  for (const leaf of leavesOf(stage, state)) {
    try {
      options.push(...optionsAt(stage, mover, blank, leaf));
    } catch (fork) {
      if (!(fork instanceof Unsettled)) throw fork;
      const { instance, open } = memberOf(state, fork.id);
      const writable = fork.id === leaf.id ? stage.survey(instance.flow).writableAt(leaf.visit.status) : [];
      // A deadline reads the very fields that the holder could have written, as they were before.
      const earlier = fork.cluster.keys.some((key) => open.has(key) && !writable.includes(key));
      return { settled: mover.settle(blank, fork, earlier ? writable : []) };
    }
  }
  return { options };
}

function optionsAt(stage: Stage, mover: Mover, blank: State, leaf: Leaf): Options[] {
  const { id, visit } = leaf;
  const { instance } = memberOf(blank, id);
  const survey = stage.survey(instance.flow);
  const { flow } = survey;
  const { status } = visit;
  const byEngine = (action: 'answer' | 'continue' | 'deadline', at?: number): Options => {
    const act: Act = { command: { action, instance: id, visit: visit.id }, status, at };
    return {
      leaf,
      ways: [{ outcomes: mover.outcomes(at === undefined ? blank : pastReminders(blank, leaf), act, leaf) }],
    };
  };
  const due = visit.deadline?.due;
  const lapses = wouldActOnDeadline(flow, visit);
  const options = lapses ? [{ ...byEngine('deadline', due), lapse: true }] : [];
  if (visit.kind !== 'task')
    return awaitsEngine(visit) ? [byEngine(visit.kind === 'call' ? 'answer' : 'continue'), ...options] : options;

  const deciders = visit.mode === 'inTurn' ? visit.seats.slice(-1) : visit.seats;
  const classOf = (seat: Acting) =>
    JSON.stringify([
      stage.people.senderClass(flow, status, seat),
      relationsOf(stage, survey, instance, status, seat),
      blank.alone && seat.person === instance.starter.person,
    ]);
  const holders = oneOfEach(deciders, classOf).map((holder) => ({
    leaf,
    holder,
    ways: flow
      .disposalsFrom(status)
      .map((disposal) => ({ disposal, outcomes: sendAll(mover, blank, leaf, holder, disposal) })),
  }));
  return [...holders, ...options];
}

/** Reminders change nothing, so the next alarm is taken to be the deadline itself. */
function pastReminders(state: State, { id, visit }: Leaf): State {
  return withVisitChanged(state, id, visit.id, (copy) => {
    if (copy.deadline) copy.deadline = { ...copy.deadline, next: copy.deadline.due };
  });
}

/** Has the seats send one disposal until the visit is decided: the holder alone where that is enough, else last. */
function sendAll(mover: Mover, state: State, leaf: Leaf, holder: Acting, disposal: Disposal): Outcome[] {
  const finished: Outcome[] = [];
  const going: Outcome[] = [{ state, chosenVotes: [] }];
  for (let outcome = going.pop(); outcome; outcome = going.pop()) {
    const { instance } = memberOf(outcome.state, leaf.id);
    const visit = findVisit(instance, leaf.visit.id)?.visit;
    const seat = !outcome.refusal && visit?.kind === 'task' ? nextToSend(visit, holder, disposal) : undefined;
    if (!visit || !seat?.item) {
      finished.push(outcome);
      continue;
    }
    const command = {
      actor: seat.person,
      action: 'send',
      instance: leaf.id,
      item: partId(instance, seat.item.number),
      disposal: disposal.key,
    } as const;
    const alone = outcome.state.alone && seat.person === instance.starter.person && !disposal.against;
    going.push(...mover.outcomes({ ...outcome.state, alone }, { command, status: visit.status }, leaf).reverse());
  }
  return finished;
}

function nextToSend({ seats, mode }: TaskVisit, holder: Acting, { against }: Disposal) {
  const open = seats.filter(({ item }) => item);
  const goesFirst = mode === 'any' || mode === 'lead' || (mode === 'all' && against);
  return open.find(({ person }) => (person === holder.person) === Boolean(goesFirst)) ?? open[0];
}
