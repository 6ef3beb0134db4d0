import type { ElkNode } from 'elkjs/lib/elk-api.js';
import type { Disposal, FlowFile } from '../../src-main/core/flow/schema.ts';
import { reachableFrom } from '../../src-main/core/graph.ts';
import { BOX, GRID, snap } from './geometry.ts';
import type { Positions } from './routing/routes.ts';

const GAP = 7 * GRID;
/** A box, and room under it for a label and an arrowhead. */
const ROW = BOX.height + 4 * GRID;

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.edgeRouting': 'POLYLINE',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': `${GAP}`,
  // An arrow that passes a row keeps a whole column, so that the boxes beside it line up with those above and below.
  'elk.spacing.edgeNode': `${BOX.width / 2 + GAP}`,
  'elk.spacing.edgeEdge': `${2 * GRID}`,
  'elk.separateConnectedComponents': 'false',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'LEFTUP',
  'elk.layered.mergeEdges': 'true',
  'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES',
};

/** The straightest placement takes seconds beyond this many statuses, and overflows the stack at a few hundred. */
const MOST_STRAIGHTENED = 100;
/** A way to a status that is this much nearer the start is a long one. */
const FAR_BACK = 3;

/** Whether a disposal closes a long loop. Followed to a status that a shortcut passed by, it would fold the flow up. */
function longLoops(leaving: Map<string, Disposal[]>, start = ''): (way: Disposal) => boolean {
  const depths = new Map([[start, 0]]);
  const next = (key: string) => leaving.get(key)?.map(({ to }) => to) ?? [];
  for (const [key, depth] of depths) for (const to of next(key)) if (!depths.has(to)) depths.set(to, depth + 1);
  const depthOf = (key: string) => depths.get(key) ?? 0;
  return ({ from, to }) => {
    const onwards = (key: string) =>
      next(key).filter((one) => depthOf(key) <= depthOf(one) && depthOf(one) <= depthOf(from));
    return depthOf(from) - depthOf(to) >= FAR_BACK && reachableFrom([to], onwards).has(from);
  };
}

/** The disposals that lead onwards from the start. Those that go back would only bend the main line. */
function forwardDisposals(flow: FlowFile, start: string | undefined): Disposal[] {
  const keys = new Set(flow.statuses.map((status) => status.key));
  const leaving = Map.groupBy(flow.disposals, (disposal) => disposal.from);
  const seen = new Map<string, 'open' | 'done'>();
  const forward: Disposal[] = [];
  const loopsBack = longLoops(leaving, start);
  const visit = (key: string) => {
    if (seen.has(key)) return;
    seen.set(key, 'open');
    const ways = (leaving.get(key) ?? []).toSorted((a, b) => Number(a.against ?? 0) - Number(b.against ?? 0));
    for (const disposal of ways) {
      if (!keys.has(disposal.to) || seen.get(disposal.to) === 'open' || loopsBack(disposal)) continue;
      forward.push(disposal);
      visit(disposal.to);
    }
    seen.set(key, 'done');
  };
  if (start !== undefined) visit(start);
  for (const key of keys) visit(key);
  return forward;
}

/** The shortest way to the furthest status that is reached without a refusal, by the middle of any equal branches. */
function mainLine(forward: readonly Disposal[], start: string | undefined): Set<Disposal> {
  const leaving = Map.groupBy<string | undefined, Disposal>(
    forward.filter(({ against }) => !against),
    ({ from }) => from,
  );
  const reachedBy = new Map<string | undefined, Disposal | undefined>([[start, undefined]]);
  for (const key of reachedBy.keys()) {
    const ways = leaving.get(key) ?? [];
    const middle = Math.floor((ways.length - 1) / 2);
    for (const way of [...ways.slice(middle), ...ways.slice(0, middle)])
      if (!reachedBy.has(way.to)) reachedBy.set(way.to, way);
  }
  const line = new Set<Disposal>();
  for (let way = [...reachedBy.values()].at(-1); way; way = reachedBy.get(way.from)) line.add(way);
  return line;
}

/** What ELK is asked to lay out. It places the boxes only: arrows are routed afterwards, as for boxes placed by hand. */
export function graphOf(flow: FlowFile): ElkNode {
  const start = flow.statuses.find(({ kind }) => kind === 'start')?.key;
  const forward = forwardDisposals(flow, start);
  const main = mainLine(forward, start);
  const placement = flow.statuses.length > MOST_STRAIGHTENED ? 'BRANDES_KOEPF' : 'NETWORK_SIMPLEX';
  return {
    id: ':flow',
    layoutOptions: { ...OPTIONS, 'elk.layered.nodePlacement.strategy': placement },
    children: flow.statuses.map(({ key }) => ({ id: key, ...BOX })),
    edges: forward.map((way, index) => ({
      id: `:${index}`,
      sources: [way.from],
      targets: [way.to],
      layoutOptions: { 'elk.layered.priority.straightness': main.has(way) ? '100' : '1' },
    })),
  };
}

export function positionsIn({ children = [] }: ElkNode): Positions {
  const rows = [...new Set(children.map(({ y = 0 }) => Math.round(y)))].sort((a, b) => a - b);
  return new Map(children.map(({ id, x = 0, y = 0 }) => [id, snap({ x, y: rows.indexOf(Math.round(y)) * ROW })]));
}
