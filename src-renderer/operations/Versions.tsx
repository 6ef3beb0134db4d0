import { CheckCircleOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState } from 'react';
import { useFlow } from '../instances/useFlow.ts';
import { api } from '../shared/api.ts';
import { Panel } from '../shared/Page.tsx';
import { RecordTable } from '../shared/RecordTable.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { MigrateDialog, type Outdated } from './repair/MigrateDialog.tsx';
import { useT } from './strings.ts';

export function Versions() {
  const t = useT();
  const query = useQuery(api.operations.outdated.queryOptions());
  const [group, setGroup] = useState<Outdated>();
  return (
    <Panel flush>
      <Loaded query={query}>
        {({ items }) => (
          <RecordTable<Outdated>
            rows={items}
            rowKey={({ flow, version }) => `${flow} ${version}`}
            columns={[
              { title: t('flow'), dataIndex: 'flowName' },
              { title: t('versions.version'), dataIndex: 'version', width: 120 },
              { title: t('versions.current'), dataIndex: 'current', width: 140 },
              { title: t('versions.open'), render: (_, { instances }) => instances.length, width: 160 },
              { title: t('versions.where'), render: (_, row) => <Waiting group={row} /> },
            ]}
            actions={(row) => (
              <Button size="small" onClick={() => setGroup(row)}>
                {t('action.migrate')}
              </Button>
            )}
            empty={
              <EmptyState icon={<CheckCircleOutlined />} title={t('versions.empty')} hint={t('versions.emptyHint')} />
            }
          />
        )}
      </Loaded>
      {group && <MigrateDialog group={group} onClose={() => setGroup(undefined)} />}
    </Panel>
  );
}

function Waiting({ group }: { group: Outdated }) {
  const common = useCommon();
  const flow = useFlow(group).data;
  return group.statuses
    .map(({ status, count }) => `${flow?.nameOf(status) ?? status} ${count}`)
    .join(common('separator'));
}
