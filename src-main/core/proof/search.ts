import { starterFor } from '../actions/start.ts';
import { flaw } from '../flow/checks/check.ts';
import type { Flow } from '../flow/flow.ts';
import { type Acting, hasEnded } from '../instance.ts';
import { URGENCIES } from '../names.ts';
import { expand } from './expand.ts';
import { type Fault, fault, faultsIn, findsNobody } from './faults.ts';
import { oneOfEach, remember } from './memo.ts';
import { Mover } from './moves.ts';
import { keyOf } from './position.ts';
import type { Stage } from './stage.ts';
import { memberOf, type State } from './state.ts';
import { type Node, trapsIn } from './traps.ts';
import type { Progress } from './types.ts';

export interface Searched {
  faults: Fault[];
  /** For each `FLOW DISPOSAL`, the first state that took it. */
  taken: Map<string, State>;
  states: number;
  starterClasses: number;
  complete: boolean;
}

/** A child of a child of its own flow can do nothing that they could not. */
const MOST_NESTED_IN_ITSELF = 2;

/** Follows a flow from every class of starter, breadth first, so that each fault is first met by a shortest way. */
export function search(stage: Stage, flow: Flow, goOn: (progress: Progress) => boolean): Searched {
  const mover = new Mover(stage);
  const nodes = new Map<string, Node>();
  const faults = new Map<string, Fault>();
  const taken = new Map<string, State>();
  const report = (found: Fault) =>
    remember(faults, [found.rule, found.flow, found.status, found.disposal].join(' '), () => found);
  let finished = false;

  function reach(state: State): string {
    for (const disposal of state.taken) remember(taken, disposal, () => state);
    for (const [id, { instance }] of state.members) {
      const goesItsOwnWay = instance.origin && instance.origin.awaitedBy === undefined;
      if (goesItsOwnWay && !state.from?.members.has(id)) enqueue({ ...state, focus: id, alone: false });
    }
    const { instance } = memberOf(state, state.focus);
    if (hasEnded(instance) && !instance.origin) {
      finished = true;
      const hasTasks = flow.file.statuses.some(({ kind = 'task' }) => kind === 'task');
      const status = flow.disposal(
        state.taken.findLast((one) => one.startsWith(`${flow.key} `))?.slice(flow.key.length + 1) ?? '',
      )?.to;
      if (state.alone && hasTasks && instance.outcome !== 'handedOff') {
        const found = flaw(
          { status },
          'can be reached by a starter with nobody else involved',
          '可由发起人独自办到，无需他人经手',
        );
        report(fault('starter-alone', 'warning', flow.key, { state }, found));
      }
    }
    return enqueue(state);
  }

  function enqueue(state: State): string {
    const key = keyOf(stage, state);
    remember(nodes, key, () => ({
      state,
      next: [],
      final: hasEnded(memberOf(state, state.focus).instance) || nestsTooDeep(state),
      unstaffed: false,
    }));
    return key;
  }

  function visit(node: Node, state: State): void {
    const expansion = expand(stage, mover, state);
    if ('settled' in expansion) {
      // Settling takes no step, so each way is followed at once, which keeps the first way to a fault the shortest.
      for (const settled of expansion.settled) {
        const key = `${keyOf(stage, settled)} ${JSON.stringify(settled.amendments.map(({ fields }) => fields))}`;
        const part = remember(parts, key, () => ({ state: settled, next: [], final: false, unstaffed: false }));
        node.next.push(key);
        if (part.state === settled) visit(part, settled);
      }
      return;
    }
    for (const options of expansion.options) {
      for (const found of faultsIn(stage, state, options)) report(found);
      for (const outcome of options.ways.flatMap(({ outcomes }) => outcomes)) {
        node.unstaffed ||= findsNobody(outcome);
        if (!outcome.refusal) node.next.push(reach(outcome.state));
      }
    }
    node.final = node.next.length === 0;
  }

  const parts = new Map<string, Node>();
  const starters = startersOf(stage, flow);
  const empty: State = { members: new Map(), focus: 'i1', alone: false, acts: [], amendments: [], taken: [] };
  for (const { person: actor, post, alone } of starters) {
    for (const urgency of stage.anyFlowReads('wf.urgency') ? URGENCIES : [undefined]) {
      const command = {
        actor,
        action: 'start',
        flow: flow.key,
        post,
        urgency,
        secrecy: stage.secrecy || undefined,
      } as const;
      for (const { state, refusal } of mover.outcomes({ ...empty, alone }, { command }, undefined))
        if (!refusal) reach(state);
    }
  }

  let done = 0;
  let complete = true;
  for (const node of nodes.values()) {
    complete = goOn({ states: done + parts.size, waiting: nodes.size - done });
    if (!complete) break;
    if (!node.final) visit(node, node.state);
    done++;
  }
  if (complete) for (const trap of trapsIn(new Map([...nodes, ...parts]))) report(trap);
  const everyFault = [...faults.values()];
  if (complete && !finished && stage.secrecy === 0 && !everyFault.some(({ severity }) => severity === 'error')) {
    const [en, zh] =
      starters.length > 0
        ? ['cannot be finished by any starter', '没有任何发起人能够办完']
        : ['admits no starter in the directory', '在通讯录中没有可发起的人员'];
    const found = flaw({ status: flow.start.key }, `begins a flow that ${en}`, `开始的流程${zh}`);
    everyFault.push(fault('unfinishable', 'error', flow.key, everyFault[0] ?? { state: empty }, found));
  }
  return {
    faults: everyFault,
    taken,
    states: done + parts.size,
    starterClasses: starters.length,
    complete: complete && !stage.cutOff,
  };
}

function startersOf(stage: Stage, flow: Flow): (Acting & { alone: boolean })[] {
  const { people, roster, world, secrecy } = stage;
  const admitted = roster.everyone().flatMap((acting) => {
    const starter = starterFor(flow, acting, world);
    return starter ? [{ ...starter, way: secrecy === 0 ? roster.wayAlone(stage.survey(flow.key), starter) : '' }] : [];
  });
  const classes = oneOfEach(admitted, (starter) => people.beginnerClass(flow.key, undefined, starter));
  const loners = oneOfEach(
    admitted.filter(({ way }) => way),
    (starter) => `${starter.way} ${people.beginnerClass(flow.key, undefined, starter)}`,
  );
  return [...new Set([...classes, ...loners])].map(({ way, ...starter }) => ({ ...starter, alone: way !== '' }));
}

function nestsTooDeep(state: State): boolean {
  return [...state.members.values()].some(({ instance }) => {
    let repeats = 0;
    for (let at = instance; at.origin?.awaitedBy !== undefined && !hasEnded(instance); ) {
      at = memberOf(state, at.origin.instance).instance;
      if (at.flow === instance.flow) repeats++;
    }
    return repeats >= MOST_NESTED_IN_ITSELF;
  });
}
