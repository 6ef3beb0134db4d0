import { centreOf, GRID, type Point, type Rect } from '../geometry.ts';

/** Clockwise, so that a turn is ±1 and the opposite is +2. */
const SIDES = [0, 1, 2, 3] as const;
export type Side = (typeof SIDES)[number];
export const [TOP, RIGHT, BOTTOM, LEFT] = SIDES;
export const STEP = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
] as const;

export const turned = (side: Side, quarters: number): Side => ((side + quarters) % 4) as Side;

/** Where an arrow may meet a box: a point on its edge, and the first grid point outside it. */
export interface Port {
  side: Side;
  edge: Point;
  column: number;
  row: number;
  cost: number;
}

/** More than the step that it saves, so that an arrow leaves the middle only to avoid something. */
const OFF_CENTRE = 1.6;
/** Grid points either side of the middle that stay clear of a box's round corners. */
const REACH = { wide: 5, tall: 1 };

/** `sideCosts` is by side, clockwise from the top; a side without a cost is not used. */
export function portsOf(box: Rect, sideCosts: readonly (number | undefined)[]): Port[] {
  const centre = centreOf(box);
  const ports: Port[] = [];
  for (const side of SIDES) {
    const sideCost = sideCosts[side];
    if (sideCost === undefined) continue;
    const step = STEP[side];
    const reach = step.y ? REACH.wide : REACH.tall;
    for (let offset = -reach; offset <= reach; offset++) {
      const x = step.x ? centre.x + (step.x * box.width) / 2 : (Math.round(centre.x / GRID) + offset) * GRID;
      const y = step.y ? centre.y + (step.y * box.height) / 2 : (Math.round(centre.y / GRID) + offset) * GRID;
      const [column, row] = [Math.round(x / GRID) + step.x, Math.round(y / GRID) + step.y];
      ports.push({ side, edge: { x, y }, column, row, cost: sideCost + Math.abs(offset) * OFF_CENTRE });
    }
  }
  return ports;
}
