import { useViewportStore } from '@xyflow/react';
import { type CSSProperties, useEffect, useMemo } from 'react';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { Canvas, READ_ONLY } from './Canvas.tsx';
import { arrowEdge, arrowsOf } from './DisposalArrow.tsx';
import { LaidOut } from './LaidOut.tsx';
import type { Positions } from './routing/routes.ts';
import { useRoutes } from './routing/useRoutes.ts';
import { statusNode } from './StatusBox.tsx';
import { useFit } from './useFit.ts';

interface FlowHeatProps {
  flow: FlowFile;
  label: string;
  /** By status. `heat` runs from 0 to 1. */
  readings: ReadonlyMap<string, { heat: number; caption: string }>;
}

/** A flow, read-only, with each status coloured by a reading. It fills its parent, which needs a height. */
export function FlowHeat(props: FlowHeatProps) {
  return <LaidOut flow={props.flow}>{(positions) => <Heat {...props} positions={positions} />}</LaidOut>;
}

function Heat({ flow, label, readings, positions }: FlowHeatProps & { positions: Positions }) {
  const nodes = flow.statuses.flatMap((status) => {
    const position = positions.get(status.key);
    const { heat = 0, caption = '' } = readings.get(status.key) ?? {};
    const node = position && statusNode(position, { status, caption, tone: heat > 0 ? 'hot' : undefined });
    return node ? [{ ...node, style: { '--heat': heat } as CSSProperties }] : [];
  });
  const arrows = useMemo(() => arrowsOf(flow), [flow]);
  const routes = useRoutes(positions, arrows);
  const edges = useMemo(
    () =>
      arrows.flatMap((arrow) => {
        const route = routes.get(arrow.id);
        return route ? [arrowEdge(arrow, { route, tone: 'untaken' })] : [];
      }),
    [arrows, routes],
  );

  const fit = useFit();
  const size = useViewportStore(({ width, height }) => width * height);
  useEffect(() => {
    if (size) fit(undefined, edges);
  }, [fit, size, edges]);

  return <Canvas aria-label={label} nodes={nodes} edges={edges} {...READ_ONLY} />;
}
