import { flaw } from '../flow/checks/check.ts';
import { reachableFrom } from '../graph.ts';
import { visitsIn } from '../tree/walk.ts';
import { type Fault, fault } from './faults.ts';
import { memberOf, type State } from './state.ts';

/** A state in the graph that the search builds. */
export interface Node {
  state: State;
  next: string[];
  /** It has ended, or is stuck in a way that has been reported. */
  final: boolean;
  unstaffed: boolean;
}

/** The places where a document can still be sent round and round, but never to an end. */
export function trapsIn(nodes: ReadonlyMap<string, Node>): Fault[] {
  const leadingTo = Map.groupBy(
    [...nodes].flatMap(([key, { next }]) => next.map((to) => ({ key, to }))),
    ({ to }) => to,
  );
  const finals = [...nodes].filter(([, { final }]) => final).map(([key]) => key);
  const accounted = reachableFrom(finals, (key) => leadingTo.get(key)?.map((link) => link.key) ?? []);
  const traps: Fault[] = [];
  for (const [key, { state }] of nodes) {
    const { instance } = memberOf(state, state.focus);
    if (accounted.has(key) || instance.state === 'draft') continue;
    const trapped = [...reachableFrom([key], (at) => nodes.get(at)?.next ?? [])];
    for (const at of trapped) accounted.add(at);
    const within = trapped.flatMap((at) => nodes.get(at) ?? []);
    const statusesOf = (node: Node) =>
      visitsIn(memberOf(node.state, node.state.focus).instance.root.at).map(({ status }) => status);
    const last = within.at(-1);
    const statuses = [...new Set(within.flatMap(statusesOf))].map((status) => `"${status}"`).join(', ');
    // Where it is only for want of people, whoever holds it can still send it back, and that has its own warning.
    const severity = within.some(({ unstaffed }) => unstaffed) ? 'warning' : 'error';
    const element = { status: last && statusesOf(last).at(-1) };
    const found = flaw(
      element,
      `holds a document that can never get past ${statuses}`,
      `会使文件永远停留在 ${statuses} 之间`,
    );
    traps.push(fault('never-ends', severity, instance.flow, last ?? { state }, found));
  }
  return traps;
}
