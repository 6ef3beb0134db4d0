import FlatQueue from 'flatqueue';
import { GRID, type Point } from '../geometry.ts';
import { type Port, type Side, STEP, turned } from './ports.ts';
import { ACROSS, cellKey, IN_BOX, LABEL, NEAR_BOX, type Terrain, UPRIGHT } from './terrain.ts';

/** In steps along the grid. Nothing is forbidden outright, so boxes that overlap still get their arrows. */
const COST = { bend: 5, box: 90, nearBox: 3, label: 14, sharedLine: 45, crossing: 9, besideLine: 0.8 };
const TURNS = [0, 1, 3];

interface Trail {
  column: number;
  row: number;
  heading: Side;
  cost: number;
  before?: Trail;
  /** The port that it starts from, or ends at. */
  port?: Port;
}

export interface Effort {
  /** Above 1, trades the best line for a quicker answer. */
  greed: number;
  steps: number;
}

function stepCost(terrain: Terrain, column: number, row: number, heading: Side): number {
  const { x, y } = STEP[heading];
  const [along, crossed] = x ? [ACROSS, UPRIGHT] : [UPRIGHT, ACROSS];
  const here = terrain.at(column, row);
  const beside = terrain.at(column + y, row + x) | terrain.at(column - y, row - x);
  return (
    1 +
    (here & IN_BOX ? COST.box : 0) +
    (here & NEAR_BOX ? COST.nearBox : 0) +
    (here & LABEL ? COST.label : 0) +
    (here & along ? COST.sharedLine : 0) +
    (here & crossed ? COST.crossing : 0) +
    (beside & along ? COST.besideLine : 0)
  );
}

function estimator(entries: readonly Port[]): (trail: Trail) => number {
  const columns = entries.map((port) => port.column);
  const rows = entries.map((port) => port.row);
  const [left, right, top, bottom] = [Math.min(...columns), Math.max(...columns), Math.min(...rows), Math.max(...rows)];
  return ({ column, row }) => {
    const across = Math.max(left - column, column - right, 0);
    const down = Math.max(top - row, row - bottom, 0);
    return across + down + (across && down ? COST.bend : 0);
  };
}

function cornersOf(end: Trail, entry: Port): Point[] {
  const points = [entry.edge];
  for (let trail = end; trail.before; trail = trail.before) {
    const { column, row, heading, port } = trail.before;
    if (heading !== trail.heading) points.push({ x: column * GRID, y: row * GRID });
    if (port) points.push(port.edge);
  }
  return points.reverse();
}

/** A* over the grid: the corners of the cheapest line from any exit to any entry, if found within the effort. */
export function findLine(terrain: Terrain, exits: Port[], entries: Port[], effort: Effort): Point[] | undefined {
  const estimate = estimator(entries);
  const entryAt = new Map(entries.map((port) => [cellKey(port.column, port.row), port]));
  const cheapest = new Map<number, number>();
  const open = new FlatQueue<Trail>();
  const keyOf = (trail: Trail) => cellKey(trail.column, trail.row) * 4 + trail.heading;

  const reach = (trail: Trail) => {
    trail.cost += stepCost(terrain, trail.column, trail.row, trail.heading);
    if (trail.cost >= (cheapest.get(keyOf(trail)) ?? Number.POSITIVE_INFINITY)) return;
    cheapest.set(keyOf(trail), trail.cost);
    open.push(trail, trail.cost + estimate(trail) * effort.greed);
  };
  for (const port of exits) reach({ column: port.column, row: port.row, heading: port.side, cost: port.cost, port });

  for (let steps = 0; steps < effort.steps; steps++) {
    const trail = open.pop();
    if (!trail) break;
    if (trail.port && trail.before) return cornersOf(trail, trail.port);
    if (trail.cost !== cheapest.get(keyOf(trail))) continue;

    const entry = entryAt.get(cellKey(trail.column, trail.row));
    if (entry && trail.heading === turned(entry.side, 2)) {
      open.push({ ...trail, before: trail, port: entry }, trail.cost + entry.cost);
    }
    for (const quarters of TURNS) {
      const heading = turned(trail.heading, quarters);
      const { x, y } = STEP[heading];
      const cost = trail.cost + (quarters ? COST.bend : 0);
      reach({ column: trail.column + x, row: trail.row + y, heading, cost, before: trail });
    }
  }
  return undefined;
}
