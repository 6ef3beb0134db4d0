import ELK, { type ElkNode } from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import type { Disposal, FlowFile } from '../../src-main/core/flow/schema.ts';
import { BOX, boundsOf, boxAt, GRID, snap } from './geometry.ts';
import type { Positions } from './routing/routes.ts';

const OPTIONS = {
  'elk.algorithm': 'layered',
  'elk.direction': 'DOWN',
  'elk.edgeRouting': 'POLYLINE',
  'elk.padding': '[top=0,left=0,bottom=0,right=0]',
  'elk.spacing.nodeNode': `${4 * GRID}`,
  'elk.spacing.edgeNode': `${3 * GRID}`,
  'elk.spacing.componentComponent': `${6 * GRID}`,
  'elk.layered.mergeEdges': 'true',
  'elk.layered.considerModelOrder.strategy': 'PREFER_EDGES',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
};
/** A box, and room under it for a label and an arrowhead. */
const ROW = BOX.height + 4 * GRID;

let elk: InstanceType<typeof ELK> | undefined;

/** The disposals that lead onwards from the start. Those that go back would only bend the main line. */
function forwardDisposals(flow: FlowFile): Disposal[] {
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
  for (const status of flow.statuses) if (status.kind === 'start') visit(status.key);
  for (const key of keys) visit(key);
  return forward;
}

/** Lays every status out from top to bottom, in a worker. */
export async function arrange(flow: FlowFile): Promise<Positions> {
  elk ??= new ELK({ workerFactory: () => new ElkWorker() });
  const graph: ElkNode = {
    id: ':flow',
    layoutOptions: OPTIONS,
    children: flow.statuses.map(({ key }) => ({ id: key, ...BOX })),
    edges: forwardDisposals(flow).map(({ from, to }, index) => ({ id: `:${index}`, sources: [from], targets: [to] })),
  };
  const { children = [] } = await elk.layout(graph);
  const rows = [...new Set(children.map(({ y = 0 }) => Math.round(y)))].sort((a, b) => a - b);
  return new Map(children.map(({ id, x = 0, y = 0 }) => [id, snap({ x, y: rows.indexOf(Math.round(y)) * ROW })]));
}

export function givenPositions(flow: FlowFile): Positions {
  return new Map(flow.statuses.flatMap(({ key, position }) => (position ? [[key, position]] : [])));
}

/** The positions that the file gives. Statuses without one are laid out beside those. */
export async function positionsOf(flow: FlowFile): Promise<Positions> {
  const given = givenPositions(flow);
  const statuses = flow.statuses.filter((status) => !status.position);
  if (statuses.length === 0) return given;
  const arranged = await arrange({ ...flow, statuses });
  if (given.size === 0) return arranged;
  const taken = boundsOf([...given.values()].map(boxAt));
  const left = taken.x + taken.width + 6 * GRID;
  const beside = [...arranged].map(([key, { x, y }]) => [key, snap({ x: left + x, y: taken.y + y })] as const);
  return new Map([...given, ...beside]);
}
