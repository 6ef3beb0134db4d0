import { FileUnknownOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useId, useReducer } from 'react';
import { positionsOf } from '../canvas/layout.ts';
import { hrefOf, useRoute } from '../shared/navigation.ts';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { loadFlow } from './drafts.ts';
import { Editor } from './Editor.tsx';
import { laidOut } from './edits/positions.ts';
import { FlowList } from './list/FlowList.tsx';
import { useT } from './strings.ts';
import './designer.css';
import './tools.css';
import './properties/properties.css';

async function open(key: string) {
  const stored = await loadFlow(key);
  return stored && { ...stored, drawn: laidOut(stored.draft.flow, await positionsOf(stored.draft.flow)) };
}

/** Reads the flow once for each opening: from then on the editor has the newest of it. */
function OpenFlow({ flowKey, onReopen }: { flowKey: string; onReopen(): void }) {
  const t = useT();
  const query = useQuery({
    queryKey: ['designer', useId()],
    queryFn: () => open(flowKey),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {(opened) =>
        opened ? (
          <Editor {...opened} onReopen={onReopen} />
        ) : (
          <EmptyState icon={<FileUnknownOutlined />} title={t('list.missing', { key: flowKey })}>
            <Button href={hrefOf('designer')}>{t('list.all')}</Button>
          </EmptyState>
        )
      }
    </Loaded>
  );
}

export default function Designer() {
  const [key] = useRoute().path;
  const [opening, reopen] = useReducer((count: number) => count + 1, 0);
  return key ? <OpenFlow key={`${key} ${opening}`} flowKey={key} onReopen={reopen} /> : <FlowList />;
}
