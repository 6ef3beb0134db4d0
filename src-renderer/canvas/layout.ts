import ELK from 'elkjs/lib/elk-api.js';
import ElkWorker from 'elkjs/lib/elk-worker.min.js?worker';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { boundsOf, boxAt, GRID, snap } from './geometry.ts';
import { graphOf, positionsIn } from './graph.ts';
import type { Positions } from './routing/routes.ts';

let elk: InstanceType<typeof ELK> | undefined;

/** Lays every status out from top to bottom, in a worker. */
export async function arrange(flow: FlowFile): Promise<Positions> {
  elk ??= new ELK({ workerFactory: () => new ElkWorker() });
  return positionsIn(await elk.layout(graphOf(flow)));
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
