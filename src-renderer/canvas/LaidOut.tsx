import { useQuery } from '@tanstack/react-query';
import { ReactFlowProvider } from '@xyflow/react';
import type { ReactNode } from 'react';
import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import { Loaded } from '../shared/states.tsx';
import { positionsOf } from './layout.ts';
import type { Positions } from './routing/routes.ts';

/** Draws its children on a canvas of their own, once each status of the flow has a position. */
export function LaidOut({ flow, children }: { flow: FlowFile; children(positions: Positions): ReactNode }) {
  const layout = useQuery({ queryKey: ['layout', flow], queryFn: () => positionsOf(flow), staleTime: 'static' });
  return <Loaded query={layout}>{(positions) => <ReactFlowProvider>{children(positions)}</ReactFlowProvider>}</Loaded>;
}
