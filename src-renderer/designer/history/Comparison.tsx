import { useQuery } from '@tanstack/react-query';
import { ReactFlowProvider } from '@xyflow/react';
import { useMemo } from 'react';
import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { Canvas, READ_ONLY } from '../../canvas/Canvas.tsx';
import { positionsOf } from '../../canvas/layout.ts';
import { Loaded } from '../../shared/states.tsx';
import { useDrawing } from '../board/useDrawing.ts';
import { moveStatuses } from '../edits/positions.ts';
import { NOTHING } from '../store.ts';
import { useT } from '../strings.ts';
import { type Difference, overlaid } from './differences.ts';

const placed = async (flow: FlowFile) => moveStatuses(flow, await positionsOf(flow));

function Drawn({ flow, differences }: { flow: FlowFile; differences: Difference[] }) {
  const tones = useMemo(() => {
    const of = (wanted: Difference['sort']) =>
      new Map(differences.filter(({ sort }) => sort === wanted).map(({ element, change }) => [element.key, change]));
    return { statuses: of('status'), disposals: of('disposal') };
  }, [differences]);
  const { nodes, edges } = useDrawing(flow, NOTHING, tones);
  return (
    <Canvas
      aria-label={useT()('history.changes')}
      nodes={nodes}
      edges={edges}
      {...READ_ONLY}
      zoomOnScroll
      preventScrolling
    />
  );
}

export function ComparisonCanvas(props: { before: FlowFile; after: FlowFile; differences: Difference[] }) {
  const { before, after, differences } = props;
  const laidOut = useQuery({
    queryKey: ['overlaid', before, after],
    queryFn: async () => placed(overlaid(await placed(before), after)),
    staleTime: 'static',
  });
  return (
    <Loaded query={laidOut}>
      {(flow) => (
        <ReactFlowProvider>
          <Drawn flow={flow} differences={differences} />
        </ReactFlowProvider>
      )}
    </Loaded>
  );
}
