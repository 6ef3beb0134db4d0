import type { ElkNode } from 'elkjs/lib/elk-api.js';
import type { Disposal, FlowFile } from '../../src-main/core/flow/schema.ts';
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
  'elk.layered.mergeEdges': 'true',
  'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};

/** The disposals that lead onwards from the start. Those that go back would only bend the main line. */
function forwardDisposals(flow: FlowFile, start: string | undefined): Disposal[] {
  const keys = new Set(flow.statuses.map((status) => status.key));
  const leaving = Map.groupBy(flow.disposals, (disposal) => disposal.from);
  const seen = new Map<string, 'open' | 'done'>();
  const forward: Disposal[] = [];
  const visit = (key: string) => {
    if (seen.has(key)) return;
    seen.set(key, 'open');
    const ways = (leaving.get(key) ?? []).toSorted((a, b) => Number(a.against ?? 0) - Number(b.against ?? 0));
    for (const disposal of ways) {
      if (!keys.has(disposal.to) || seen.get(disposal.to) === 'open') continue;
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
  return {
    id: ':flow',
    layoutOptions: OPTIONS,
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
