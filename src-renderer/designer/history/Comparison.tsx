import { useQuery } from '@tanstack/react-query';
import { ReactFlowProvider } from '@xyflow/react';
import { useMemo } from 'react';
import { stringify } from 'yaml';
import { type FlowFile, nameOf } from '../../../src-main/core/flow/schema.ts';
import { Canvas, READ_ONLY } from '../../canvas/Canvas.tsx';
import { positionsOf } from '../../canvas/layout.ts';
import { Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useDrawing } from '../board/useDrawing.ts';
import { isSettingName } from '../controls/Setting.tsx';
import { moveStatuses } from '../edits/positions.ts';
import { NOTHING } from '../store.ts';
import { useT } from '../strings.ts';
import { type Difference, overlaid } from './differences.ts';

const TONES = { added: 'success', removed: 'danger', changed: 'info' } as const;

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

const written = (value: unknown) => stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim();

export function DifferenceList({ differences }: { differences: Difference[] }) {
  const t = useT();
  if (differences.length === 0) return <p className="setting-note">{t('history.same')}</p>;
  return (
    <ul className="differences">
      {differences.map(({ sort, element, change, settings, reordered }) => (
        <li key={`${sort} ${element.key}`}>
          <Pill tone={TONES[change]}>{t(`history.${change}`)}</Pill> <strong>{nameOf(element)}</strong>{' '}
          <span className="lz-faint">{t(`sort.${sort}`)}</span>
          {settings.map(({ key, before, after }) => (
            <div key={key}>
              <span className="lz-soft">{isSettingName(key) ? t(`setting.${key}`) : key}</span>{' '}
              {before !== undefined && <del>{written(before)}</del>}{' '}
              {after !== undefined && <ins>{written(after)}</ins>}
            </div>
          ))}
          {reordered && <div className="lz-soft">{t('history.order')}</div>}
        </li>
      ))}
    </ul>
  );
}
