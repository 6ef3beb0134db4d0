import { dequal } from 'dequal';
import { useMemo, useState } from 'react';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { type ArrowEdge, type ArrowTone, arrowEdge, arrowsOf } from '../../canvas/DisposalArrow.tsx';
import { givenPositions } from '../../canvas/layout.ts';
import type { Routed } from '../../canvas/routing/reroute.ts';
import { useRoutes } from '../../canvas/routing/useRoutes.ts';
import { type StatusNode, type StatusTone, statusNode } from '../../canvas/StatusBox.tsx';
import { useCaption } from '../../canvas/useCaption.ts';
import type { Selection } from '../edits/structure.ts';
import { useSteady } from '../useSteady.ts';

export interface Tones {
  statuses: ReadonlyMap<string | undefined, StatusTone>;
  disposals: ReadonlyMap<string | undefined, ArrowTone>;
}

export interface Drawing extends Routed {
  nodes: StatusNode[];
  edges: ArrowEdge[];
}

/** An item that equals its forerunner is replaced by it, so that React Flow draws only what has changed. */
function reusing<Item extends { id: string }>(earlier: readonly Item[], items: readonly Item[]): Item[] {
  const known = new Map(earlier.map((item) => [item.id, item]));
  return items.map((item) => {
    const old = known.get(item.id);
    return old && dequal(old, item) ? old : item;
  });
}

/** A flow whose every status has a position, as React Flow's nodes and edges. */
export function useDrawing(flow: FlowFile, selection: Selection, tones: Tones): Drawing {
  const captionOf = useCaption(flow.fields);
  const [positions] = useSteady(useMemo(() => givenPositions(flow), [flow]));
  const [arrows] = useSteady(useMemo(() => arrowsOf(flow), [flow]));
  const [last] = useState<{ nodes: StatusNode[]; edges: ArrowEdge[] }>({ nodes: [], edges: [] });

  const routes = useRoutes(positions, arrows);

  const nodes = useMemo(() => {
    const selected = new Set(selection.statuses);
    const fresh = flow.statuses.map((status) => {
      const data = { status, caption: captionOf(status), tone: tones.statuses.get(status.key) };
      return { ...statusNode(status.position ?? { x: 0, y: 0 }, data), selected: selected.has(status.key) };
    });
    last.nodes = reusing(last.nodes, fresh);
    return last.nodes;
  }, [last, flow.statuses, selection.statuses, tones, captionOf]);

  const edges = useMemo(() => {
    const selected = new Set(selection.disposals);
    const disposals = new Map(flow.disposals.map((disposal) => [disposal.key, disposal]));
    const fresh = arrows.flatMap((arrow): ArrowEdge[] => {
      const route = routes.get(arrow.id);
      const { against, when: condition } = disposals.get(arrow.id) ?? {};
      const tone = tones.disposals.get(arrow.id) ?? (against ? 'against' : undefined);
      return route ? [{ ...arrowEdge(arrow, { route, tone, condition }), selected: selected.has(arrow.id) }] : [];
    });
    last.edges = reusing(last.edges, fresh);
    return last.edges;
  }, [last, flow.disposals, selection.disposals, tones, arrows, routes]);

  return useMemo(() => ({ positions, arrows, routes, nodes, edges }), [positions, arrows, routes, nodes, edges]);
}
