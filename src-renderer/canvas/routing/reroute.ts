import { dequal } from 'dequal';
import { boxAt, GRID, grow, overlap, type Point, type Rect, rectBetween, segmentsOf } from '../geometry.ts';
import type { Arrow, Positions, Route, Routes } from './routes.ts';

export interface Routed {
  positions: Positions;
  arrows: readonly Arrow[];
  routes: Routes;
}

/** An arrow this near a box may have bent to avoid it. */
const NEAR = 2 * GRID;

const shift = <Shape extends Point>(shape: Shape, { x, y }: Point): Shape => ({
  ...shape,
  x: shape.x + x,
  y: shape.y + y,
});

export function shifted(route: Route, by: Point): Route {
  if (by.x === 0 && by.y === 0) return route;
  return { points: route.points.map((point) => shift(point, by)), label: route.label && shift(route.label, by) };
}

function partsOf({ points, label }: Route): Rect[] {
  return [...segmentsOf(points).map(([a, b]) => rectBetween(a, b)), ...(label ? [label] : [])];
}

const meet = (parts: readonly Rect[], areas: readonly Rect[]) =>
  parts.some((part) => areas.some((area) => overlap(part, area)));

/** The routes that a change leaves good: not those with one end moved, nor those that a box came near or left. */
export function undisturbed(before: Routed | undefined, positions: Positions, arrows: readonly Arrow[]): Routes {
  if (!before) return new Map();
  const keys = new Set([...before.positions.keys(), ...positions.keys()]);
  const moveOf = (key: string) => {
    const [old, now] = [before.positions.get(key), positions.get(key)];
    return old && now && { x: now.x - old.x, y: now.y - old.y };
  };
  const areasByMove = new Map<string, Rect[]>();
  /** The boxes that did not move along with an arrow, where they were and where they are. */
  function disturbing(move: Point): Rect[] {
    const name = `${move.x} ${move.y}`;
    const areas =
      areasByMove.get(name) ??
      [...keys]
        .filter((key) => !dequal(moveOf(key), move))
        .flatMap((key) => {
          const old = before?.positions.get(key);
          return [old && shift(old, move), positions.get(key)].flatMap((at) => (at ? [grow(boxAt(at), NEAR)] : []));
        });
    areasByMove.set(name, areas);
    return areas;
  }

  const known = new Map(before.arrows.map((arrow) => [arrow.id, arrow]));
  const settled = new Map<string, Route>();
  for (const arrow of arrows) {
    const [old, move] = [before.routes.get(arrow.id), moveOf(arrow.from)];
    if (!old || !move || !dequal(known.get(arrow.id), arrow) || !dequal(move, moveOf(arrow.to))) continue;
    const route = shifted(old, move);
    // A detour may pass well clear of the box that caused it, so the whole stretch between its ends counts.
    const [start = move, end = start] = [route.points[0], route.points.at(-1)];
    const reach = [...partsOf(route), ...(route.points.length > 2 ? [grow(rectBetween(start, end), NEAR)] : [])];
    if (!meet(reach, disturbing(move))) settled.set(arrow.id, route);
  }
  return settled;
}

/** The arrow whose line or label lies under the area. */
export const arrowUnder = (routes: Routes, area: Rect): string | undefined =>
  routes.entries().find(([, route]) => meet(partsOf(route), [area]))?.[0];
