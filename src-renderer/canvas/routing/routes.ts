import { boxAt, centreOf, distance, type Point, type Rect } from '../geometry.ts';
import { placeLabel } from './labels.ts';
import { portsOf } from './ports.ts';
import { type Effort, findLine } from './search.ts';
import { Terrain } from './terrain.ts';

export interface Arrow {
  id: string;
  from: string;
  to: string;
  label: string;
}

export interface Route {
  points: Point[];
  label?: Rect;
}

export type Positions = ReadonlyMap<string, Point>;
export type Routes = ReadonlyMap<string, Route>;

const EFFORTS: Effort[] = [
  { greed: 1.05, steps: 12_000 },
  { greed: 2.5, steps: 20_000 },
];

/** By side, clockwise from the top. Forward arrows run downwards; back arrows and loops keep to the sides. */
const SIDE_COSTS = {
  forward: { exit: [12, 2, 0, 2], entry: [0, 3, 12, 3] },
  back: { exit: [10, 0, 10, 1], entry: [10, 0, 10, 1] },
  loop: { exit: [undefined, 0, undefined, 2], entry: [0, undefined, 2, undefined] },
};

/** For boxes too far apart, or too hemmed in, to search between. */
export function elbow(from: Rect, to: Rect): Point[] {
  const start = { x: centreOf(from).x, y: from.y + from.height };
  const end = { x: centreOf(to).x, y: to.y };
  const y = (start.y + end.y) / 2;
  return [start, { x: start.x, y }, { x: end.x, y }, end];
}

function lineBetween(terrain: Terrain, from: Rect, to: Rect): Point[] {
  const sides = SIDE_COSTS[from === to ? 'loop' : to.y < from.y ? 'back' : 'forward'];
  for (const effort of EFFORTS) {
    const line = findLine(terrain, portsOf(from, sides.exit), portsOf(to, sides.entry), effort);
    if (line) return line;
  }
  return elbow(from, to);
}

/** Straight, short, forward arrows choose first, so that the main line of a flow stays straight. */
function precedence(from: Rect, to: Rect): number {
  const detour = from === to || to.y < from.y ? 1e6 : 0;
  return detour + distance(from, to) + Math.min(Math.abs(from.x - to.x), Math.abs(from.y - to.y));
}

/**
 * Routes each arrow at right angles round the boxes, clear of the arrows and labels before it.
 * Arrows in `settled` keep the route that they have. One whose box is missing gets none.
 */
export function routeArrows(positions: Positions, arrows: readonly Arrow[], settled: Routes = new Map()): Routes {
  const terrain = new Terrain();
  const boxes = new Map([...positions].map(([key, position]) => [key, boxAt(position)]));
  const routes = new Map<string, Route>();
  const lay = (id: string, route: Route) => {
    routes.set(id, route);
    terrain.addLine(route.points);
    if (route.label) terrain.addLabel(route.label);
  };
  for (const box of boxes.values()) terrain.addBox(box);
  for (const [id, route] of settled) lay(id, route);

  const pending = arrows.flatMap(({ id, label, ...ends }) => {
    const [from, to] = [boxes.get(ends.from), boxes.get(ends.to)];
    return from && to && !settled.has(id) ? [{ id, label, from, to, order: precedence(from, to) }] : [];
  });
  for (const { id, label, from, to } of pending.sort((a, b) => a.order - b.order)) {
    const points = lineBetween(terrain, from, to);
    lay(id, { points, label: label ? placeLabel(terrain, points, label) : undefined });
  }
  return routes;
}
