import { BOX, boxAt, centreOf, GRID, grow, type Point, type Rect, rectBetween } from '../../canvas/geometry.ts';
import { arrowUnder, shifted } from '../../canvas/routing/reroute.ts';
import type { Positions, Routes } from '../../canvas/routing/routes.ts';
import { sketch } from '../../canvas/routing/sketch.ts';
import type { Drawing } from './useDrawing.ts';

/** The drawing with some boxes in the hand. `target` is the arrow that a drop would go onto. */
export function whileDragging({ nodes, edges, positions }: Drawing, dragged: Positions, target?: string) {
  if (dragged.size === 0 && target === undefined) return { nodes, edges };
  return {
    nodes: nodes.map((node) => {
      const position = dragged.get(node.id);
      return position ? { ...node, position, dragging: true } : node;
    }),
    edges: edges.map((edge) => {
      const { id, source, data } = edge;
      if (id === target) return { ...edge, selected: true };
      const [from, to] = [dragged.get(source), dragged.get(edge.target)];
      if (!from && !to) return edge;
      const [tail, head] = [positions.get(source), positions.get(edge.target)];
      if (!data || !tail || !head) return edge;
      const route =
        from && to
          ? shifted(data.route, { x: from.x - tail.x, y: from.y - tail.y })
          : sketch(from ?? tail, to ?? head, data.route.label);
      return { ...edge, data: { ...data, route } };
    }),
  };
}

/** The arrow under the middle of a box. */
export const arrowAt = (routes: Routes, position: Point): string | undefined =>
  arrowUnder(routes, grow({ ...centreOf(boxAt(position)), width: 0, height: 0 }, 1.5 * GRID));

/** Lines from a box to the nearest that shares its column, and to the nearest that shares its row. */
export function guidesFor(positions: Positions, key: string, at: Point): Rect[] {
  const middle = ({ x, y }: Point) => ({ x: x + BOX.width / 2, y: y + BOX.height / 2 });
  return (['x', 'y'] as const).flatMap((shared) => {
    const along = shared === 'x' ? 'y' : 'x';
    let nearest: Point | undefined;
    for (const [other, position] of positions) {
      if (other === key || position[shared] !== at[shared]) continue;
      if (!nearest || Math.abs(position[along] - at[along]) < Math.abs(nearest[along] - at[along])) nearest = position;
    }
    return nearest ? [rectBetween(middle(at), middle(nearest))] : [];
  });
}
