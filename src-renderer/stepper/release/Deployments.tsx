import { CloudUploadOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { api } from '../../shared/api.ts';
import { useNames } from '../../shared/directory.ts';
import { Panel } from '../../shared/Page.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { useSession } from '../../shared/session.ts';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { OpenFileButton } from '../OpenFileButton.tsx';
import { useT } from '../strings.ts';
import { DeployDialog } from './DeployDialog.tsx';

export function Deployments() {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const { admin } = useSession();
  const query = useQuery(api.packs.deployments.queryOptions());
  const [file, setFile] = useState<File>();
  return (
    <Panel
      flush
      title={t('release.deployments')}
      extra={
        <>
          <span className="lz-panel-note">{t('deploy.hint')}</span>
          {admin && (
            <OpenFileButton type="primary" accept=".zip" icon={<CloudUploadOutlined aria-hidden />} onFile={setFile}>
              {t('deploy.open')}
            </OpenFileButton>
          )}
        </>
      }
    >
      <Loaded query={query}>
        {(rows) => (
          <RecordTable
            rows={rows}
            rowKey="id"
            columns={[
              {
                title: t('release.time'),
                width: 160,
                render: (_, { at }) => <span className="lz-numeric">{time.dateTime(at)}</span>,
              },
              {
                title: t('release.flows'),
                render: (_, { flows }) => (
                  <span className="lz-row">
                    {flows.map(({ key, name, version, changed }) => (
                      <Pill key={key} tone={changed ? 'success' : 'neutral'}>
                        {name} · {t('version', { version })}
                      </Pill>
                    ))}
                  </span>
                ),
              },
              { title: t('deploy.from'), width: 150, dataIndex: 'from' },
              { title: t('deploy.signedOffBy'), width: 130, dataIndex: 'signedOffBy' },
              {
                title: t('deploy.by'),
                width: 130,
                render: (_, { deployedBy }) => deployedBy && names.person(deployedBy),
              },
            ]}
            empty={<EmptyState icon={<CloudUploadOutlined />} title={t('deploy.none')} hint={t('deploy.noneHint')} />}
          />
        )}
      </Loaded>
      {file && <DeployDialog file={file} onClose={() => setFile(undefined)} />}
    </Panel>
  );
}
