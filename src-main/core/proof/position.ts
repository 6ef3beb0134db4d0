import { hasActingDeadline } from '../flow/flow.ts';
import { type Acting, type Branch, hasEnded, type Instance, type SplitVisit, type Visit } from '../instance.ts';
import { listOf, own } from '../names.ts';
import { awaitsEngine, runningChildren } from '../tree/waits.ts';
import { visitsIn } from '../tree/walk.ts';
import { hingesOnBoth } from './edges.ts';
import type { Stage } from './stage.ts';
import { type Member, memberOf, type State } from './state.ts';
import type { Survey } from './survey.ts';

/** A visit that something can be done at. */
export interface Leaf {
  id: string;
  visit: Exclude<Visit, SplitVisit>;
}

/** The places to move from next. Where the order of branches cannot matter, only one order is tried. */
export function leavesOf(
  stage: Stage,
  state: State,
  id = state.focus,
  visit = memberOf(state, id).instance.root.at,
): Leaf[] {
  const { instance } = memberOf(state, id);
  if (!visit || hasEnded(instance)) return [];
  if (visit.kind === 'subflow' && !awaitsEngine(visit)) {
    const children = runningChildren([visit])
      .slice(0, 1)
      .flatMap((child) => leavesOf(stage, state, child));
    return visit.deadline?.next === undefined ? children : [...children, { id, visit }];
  }
  if (visit.kind !== 'split') return [{ id, visit }];
  const open = visit.branches.filter(({ at }) => at);
  const order = stage.survey(instance.flow).orderOf(visit.status);
  const hasMoved = ({ at }: Branch) =>
    visitsIn(at).some(
      (one) =>
        one.step > visit.step ||
        (one.kind === 'split' && one.branches.some(({ arrival }) => (arrival?.step ?? 0) > visit.step)) ||
        (one.kind === 'subflow' &&
          one.children.some(({ instance: child }) => child && memberOf(state, child).instance.revision > 1)),
    );
  const moving = order === 'interleaved' ? undefined : order === 'fixed' ? open[0] : open.find(hasMoved);
  return (moving ? [moving] : open).flatMap(({ at }) => leavesOf(stage, state, id, at));
}

/** All that can bear on where a state goes from here. States with the same key are followed once. */
export function keyOf(stage: Stage, state: State): string {
  const { flow, starter } = memberOf(state, state.focus).instance;
  const alone = state.alone && stage.roster.wayAlone(stage.survey(flow), starter);
  return JSON.stringify([alone, describe(stage, state, state.focus)]);
}

function describe(stage: Stage, state: State, id: string): unknown {
  const member = memberOf(state, id);
  const { instance } = member;
  if (hasEnded(instance)) return [instance.flow, instance.outcome];
  const { people } = stage;
  const survey = stage.survey(instance.flow);
  const { flow } = survey;
  const classOf = (status: string, person: Acting) => [
    people.senderClass(flow, status, person),
    relationsOf(stage, survey, instance, status, person),
  ];

  const describeVisit = (visit: Visit | undefined): unknown => {
    if (!visit) return 'arrived';
    const { status, sender, deadline } = visit;
    if (visit.kind === 'split')
      return [
        status,
        visit.branches
          .map(({ at, scope }) => JSON.stringify([describeVisit(at), scope && steering(survey, scope.fields)]))
          .sort(),
      ];
    const timed = hasActingDeadline(flow.settings(status));
    const sentBy = sender && (visit.kind !== 'task' || timed) && classOf(status, sender);
    const common = [
      status,
      people.starterClass(flow, status, instance.starter),
      sentBy,
      timed && deadline?.next !== undefined,
    ];
    if (visit.kind === 'call') return common;
    if (visit.kind === 'task')
      return [common, [...new Set(visit.seats.map((seat) => JSON.stringify(classOf(status, seat))))].sort()];
    const children = visit.children.map((child) => {
      if (child.outcome !== undefined) return survey.facts.has('wf.outcomes') ? child.outcome : '';
      return JSON.stringify(
        child.instance ? describe(stage, state, child.instance) : people.recipientClass(flow, status, child),
      );
    });
    return [common, children.filter(Boolean).sort()];
  };

  const statuses = visitsIn(instance.root.at).flatMap(({ kind, status }) => (kind === 'split' ? [] : [status]));
  return [
    instance.flow,
    instance.state,
    Boolean(instance.origin),
    stage.anyFlowReads('wf.urgency') && instance.urgency,
    describeVisit(instance.root.at),
    valuesOf(survey, member, statuses),
    handlersOf(stage, survey, instance, statuses),
    instance.origin?.relay?.map((next) => people.beginnerClass(instance.flow, undefined, next)),
  ];
}

const steering = ({ clusters }: Survey, fields: Instance['fields']) =>
  Object.entries(fields).filter(([key]) => clusters.get(key)?.steers);

/** How a person stands to this document's starter, where something next asks. */
export function relationsOf(
  { people, roster }: Stage,
  { flow, edges, facts }: Survey,
  { starter }: Instance,
  status: string,
  person: Acting,
): unknown {
  const compared = facts.has('wf.sender') && facts.has('wf.starter');
  const asked = flow.disposalsFrom(status).some(({ allowed }) => allowed);
  const skippable = edges.some(
    ({ via, asks, status: next }) => via?.from === status && asks.starter.length > 0 && flow.settings(next).skipRepeat,
  );
  const hinging = edges.filter(hingesOnBoth);
  if (!compared && !asked && !skippable && hinging.length === 0) return 0;
  return [
    roster.standing(starter, person),
    hinging.map((edge) => people.onlyCandidate(edge, person) === starter.person),
  ];
}

function valuesOf(survey: Survey, { instance, open, filled }: Member, statuses: readonly string[]): unknown {
  const live = [...new Set(statuses.flatMap((status) => survey.liveAt(status)))].sort();
  const values = live.map((key) => {
    const value = own(instance.fields, key) ?? null;
    const cluster = survey.clusters.get(key);
    if (open.has(key)) return [key];
    // A counter that a loop keeps raising stops mattering once it is past every number that it is compared with.
    const isCounter = typeof value === 'number' && cluster?.keys.length === 1 && cluster.sets.length > 0;
    const bounds = isCounter ? cluster.conditions.flatMap(({ numbers }) => numbers) : [];
    return [
      key,
      isCounter && bounds.length > 0
        ? Math.min(Math.max(value, Math.min(...bounds) - 2), Math.max(...bounds) + 2)
        : value,
    ];
  });
  return [values, [...filled].filter((key) => survey.clusters.get(key)?.steers).sort()];
}

/** Who handled the statuses that a `handledBy` ahead names, unless they must be passed again first. */
function handlersOf(
  { people, roster }: Stage,
  { flow }: Survey,
  { handled }: Instance,
  statuses: readonly string[],
): unknown {
  return Object.entries(handled ?? {})
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([status, { people: handlers }]) => {
      const asking = [...flow.onwardFrom(statuses, (key) => key !== status)]
        .flatMap((key) => flow.disposalsFrom(key))
        .filter(({ handledBy }) => handledBy === status);
      return asking.map(({ key, to, limits }) => [
        key,
        [
          ...new Set(
            handlers.map((one) => people.recipientClass(flow, to, one) + roster.anchorOf(listOf(limits), one)),
          ),
        ].sort(),
      ]);
    });
}
