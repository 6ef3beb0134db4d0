import { dequal } from 'dequal';
import { useMemo, useState } from 'react';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { type ArrowEdge, arrowEdge, arrowsOf } from '../../canvas/DisposalArrow.tsx';
import { givenPositions } from '../../canvas/layout.ts';
import { type Positions, routeArrows } from '../../canvas/routing/routes.ts';
import { type StatusNode, statusNode } from '../../canvas/StatusBox.tsx';
import { useCaption } from '../../canvas/useCaption.ts';
import type { Selection } from '../edits/structure.ts';
import type { Problem } from '../problems.ts';

/** The earlier value for as long as the new one equals it. */
function useSteady<Value>(value: Value): Value {
  const [steady, setSteady] = useState(value);
  if (dequal(steady, value)) return steady;
  setSteady(value);
  return value;
}

function worstBy(problems: readonly Problem[], element: 'status' | 'disposal') {
  const errorsLast = problems.toSorted((a, b) => b.severity.localeCompare(a.severity));
  return new Map(errorsLast.map((problem) => [problem[element], problem.severity]));
}

/** The flow as React Flow's nodes and edges. While boxes are `dragged`, only their own arrows are routed again. */
export function useDrawing(flow: FlowFile, selection: Selection, problems: readonly Problem[], dragged: Positions) {
  const captionOf = useCaption(flow.fields);
  const positions = useSteady(useMemo(() => givenPositions(flow), [flow]));
  const arrows = useSteady(useMemo(() => arrowsOf(flow), [flow]));
  const routes = useMemo(() => routeArrows(positions, arrows), [positions, arrows]);

  const restingNodes = useMemo(() => {
    const tones = worstBy(problems, 'status');
    const selected = new Set(selection.statuses);
    return flow.statuses.map(
      (status): StatusNode => ({
        ...statusNode(status.position ?? { x: 0, y: 0 }, {
          status,
          caption: captionOf(status),
          tone: tones.get(status.key),
        }),
        selected: selected.has(status.key),
      }),
    );
  }, [flow.statuses, selection.statuses, problems, captionOf]);

  const restingEdges = useMemo(() => {
    const tones = worstBy(problems, 'disposal');
    const selected = new Set(selection.disposals);
    const disposals = new Map(flow.disposals.map((disposal) => [disposal.key, disposal]));
    return arrows.flatMap((arrow): ArrowEdge[] => {
      const route = routes.get(arrow.id);
      const tone = tones.get(arrow.id) ?? (disposals.get(arrow.id)?.against ? 'against' : undefined);
      const condition = disposals.get(arrow.id)?.when;
      return route ? [{ ...arrowEdge(arrow, { route, tone, condition }), selected: selected.has(arrow.id) }] : [];
    });
  }, [flow.disposals, selection.disposals, problems, arrows, routes]);

  return useMemo(() => {
    if (dragged.size === 0) return { nodes: restingNodes, edges: restingEdges };
    const attached = new Set(arrows.filter(({ from, to }) => dragged.has(from) || dragged.has(to)).map(({ id }) => id));
    const settled = new Map([...routes].filter(([id]) => !attached.has(id)));
    const moving = routeArrows(new Map([...positions, ...dragged]), arrows, settled);
    return {
      nodes: restingNodes.map((node) => {
        const position = dragged.get(node.id);
        return position ? { ...node, position, dragging: true } : node;
      }),
      edges: restingEdges.map((edge) => {
        const route = attached.has(edge.id) && moving.get(edge.id);
        return route && edge.data ? { ...edge, data: { ...edge.data, route } } : edge;
      }),
    };
  }, [restingNodes, restingEdges, dragged, arrows, routes, positions]);
}
