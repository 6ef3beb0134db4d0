import { ListPanel } from '../../shared/ListPanel.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';

import type { Listed } from './targets.tsx';

type Module = Listed['modules'][number];

export function Modules({ modules }: Listed) {
  const t = useT();
  const state = ({ name, state }: Module) => (
    <div className="lz-row">
      <Pill tone={state === 'trusted' ? 'success' : 'warning'}>{t(`extensions.${state}`)}</Pill>
      {state !== 'trusted' && <code className="lz-mono">liuzhuan extension trust {name}</code>}
    </div>
  );
  return (
    <ListPanel title={t('extensions.modules')} hint={t('extensions.modulesHint')}>
      <RecordTable
        rowKey="name"
        rows={modules}
        columns={[
          { title: t('extensions.name'), width: 200, dataIndex: 'name' },
          { title: t('extensions.state'), render: state },
          {
            title: 'SHA-256',
            width: 180,
            render: (row: Module) => <span className="lz-mono">{row.sha256.slice(0, 16)}</span>,
          },
        ]}
        empty={
          <p className="lz-no-records">
            {t('extensions.noModules')} <code className="lz-mono">liuzhuan extension install FILE</code>
          </p>
        }
      />
    </ListPanel>
  );
}
