import { getViewportForBounds, useReactFlow, useReactFlowStoreApi } from '@xyflow/react';
import { useCallback } from 'react';
import type { ArrowEdge } from './DisposalArrow.tsx';
import { boundsOf, boxAt, type Rect } from './geometry.ts';
import type { StatusNode } from './StatusBox.tsx';

export const MIN_ZOOM = 0.1;
const MARGIN = 24;

function extentOf({ data }: ArrowEdge): Rect[] {
  if (!data) return [];
  const { points, label } = data.route;
  return [boundsOf([...points.map((point) => ({ ...point, width: 0, height: 0 })), ...(label ? [label] : [])])];
}

/** Brings the whole drawing into view. React Flow's own fit would cut off the arrows that go round the outside. */
export function useFit(): (nodes?: StatusNode[], edges?: ArrowEdge[]) => void {
  const { getNodes, getEdges, setViewport } = useReactFlow<StatusNode, ArrowEdge>();
  const { viewportStore } = useReactFlowStoreApi();
  return useCallback(
    (nodes = getNodes(), edges = getEdges()) => {
      if (nodes.length === 0) return;
      const { width, height } = viewportStore.getState();
      const bounds = boundsOf([...nodes.map((node) => boxAt(node.position)), ...edges.flatMap(extentOf)]);
      const { x, y, zoom } = getViewportForBounds(bounds, width, height, MIN_ZOOM, 1, `${MARGIN}px`);
      // A short flow starts near the top, since it grows downwards.
      void setViewport({ x, y: Math.min(y, 2 * MARGIN - bounds.y * zoom), zoom });
    },
    [getNodes, getEdges, setViewport, viewportStore],
  );
}
