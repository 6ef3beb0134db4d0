import { getViewportForBounds, useReactFlow, useReactFlowStoreApi } from '@xyflow/react';
import { useCallback } from 'react';
import type { ArrowEdge } from './DisposalArrow.tsx';
import { boundsOf, boxAt, type Point, type Rect } from './geometry.ts';
import type { StatusNode } from './StatusBox.tsx';

export const MIN_ZOOM = 0.1;
const MARGIN = 24;
const READABLE_ZOOM = 0.75;
const LEGIBLE_ZOOM = 0.4;

/** Too many statuses to draw all in full at every frame. */
export const isLarge = (statuses: number): boolean => statuses > 100;
/** From here a large flow is drawn without its words. */
export const isDistant = (statuses: number, zoom: number): boolean => isLarge(statuses) && zoom < LEGIBLE_ZOOM;

/** The offset along one axis that brings `centre` nearest to the middle, with no blank beyond the drawing. */
function offsetFor(centre: number, start: number, length: number, room: number): number {
  const [first, last] = [2 * MARGIN - start * READABLE_ZOOM, room - 2 * MARGIN - (start + length) * READABLE_ZOOM];
  return last > first ? (first + last) / 2 : Math.min(first, Math.max(last, room / 2 - centre * READABLE_ZOOM));
}

function extentOf({ data }: ArrowEdge): Rect[] {
  if (!data) return [];
  const { points, label } = data.route;
  return [boundsOf([...points.map((point) => ({ ...point, width: 0, height: 0 })), ...(label ? [label] : [])])];
}

export const boundsOfDrawing = (nodes: StatusNode[], edges: ArrowEdge[]): Rect =>
  boundsOf([...nodes.map((node) => boxAt(node.position)), ...edges.flatMap(extentOf)]);

/**
 * Brings the whole drawing into view; or, where that would be too small to read, the part `around` a point. React
 * Flow's own fit would cut off the arrows that go round the outside.
 */
export function useFit(spareBelow = 0): (nodes?: StatusNode[], edges?: ArrowEdge[], around?: Point) => void {
  const { getNodes, getEdges, setViewport } = useReactFlow<StatusNode, ArrowEdge>();
  const { viewportStore } = useReactFlowStoreApi();
  return useCallback(
    (nodes = getNodes(), edges = getEdges(), around) => {
      if (nodes.length === 0) return;
      const { width, height: whole } = viewportStore.getState();
      const height = whole - spareBelow;
      const bounds = boundsOfDrawing(nodes, edges);
      const { x, y, zoom } = getViewportForBounds(bounds, width, height, MIN_ZOOM, 1, `${MARGIN}px`);
      if (around && zoom < READABLE_ZOOM) {
        const across = offsetFor(around.x, bounds.x, bounds.width, width);
        void setViewport({ x: across, y: offsetFor(around.y, bounds.y, bounds.height, height), zoom: READABLE_ZOOM });
        return;
      }
      // A short flow starts near the top, since it grows downwards.
      void setViewport({ x, y: Math.min(y, 2 * MARGIN - bounds.y * zoom), zoom });
    },
    [getNodes, getEdges, setViewport, viewportStore, spareBelow],
  );
}
