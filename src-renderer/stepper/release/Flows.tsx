import { DownloadOutlined, PlayCircleOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { useFlowRows } from '../../designer/list/useFlowRows.ts';
import { client } from '../../shared/api.ts';
import { useShowError } from '../../shared/errors.tsx';
import { saveFile } from '../../shared/files.ts';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useT } from '../strings.ts';

export function Flows() {
  const t = useT();
  const pack = useMutation({
    mutationFn: async (key: string) => saveFile(await client.packs.make({ keys: [key] }), `${key}.pack.zip`),
    onError: useShowError(),
  });
  return (
    <ListPanel title={t('release.flows')} hint={t('release.flowsHint')}>
      <Loaded query={useFlowRows()}>
        {(rows) => (
          <RecordTable
            rows={rows}
            rowKey="key"
            columns={[
              {
                title: t('release.flow'),
                render: (_, { key, name }) => <a href={hrefOf('stepper', 'flow', key)}>{name}</a>,
              },
              { title: t('release.key'), render: (_, { key }) => <span className="lz-mono">{key}</span> },
              {
                title: t('setup.version'),
                render: (_, { published, draft }) => (
                  <span className="lz-row">
                    {published && <Pill tone="success">{t('version', { version: published.version })}</Pill>}
                    {published?.retired && <Pill>{t('release.retired')}</Pill>}
                    {draft && <Pill tone="warning">{t('setup.draft')}</Pill>}
                  </span>
                ),
              },
            ]}
            actions={({ key, name, published }) => (
              <div className="stepper-buttons">
                <Button
                  type="text"
                  icon={<PlayCircleOutlined aria-hidden />}
                  aria-label={`${t('release.step')} ${name}`}
                  href={hrefOf('stepper', 'flow', key)}
                >
                  {t('release.step')}
                </Button>
                <Button
                  type="text"
                  icon={<DownloadOutlined aria-hidden />}
                  aria-label={`${t('release.pack')} ${name}`}
                  disabled={!published}
                  loading={pack.isPending && pack.variables === key}
                  onClick={() => pack.mutate(key)}
                >
                  {t('release.pack')}
                </Button>
              </div>
            )}
            empty={
              <EmptyState title={t('release.noFlows')} hint={t('release.noFlowsHint')}>
                <Button href={hrefOf('designer')}>{t('toDesigner')}</Button>
              </EmptyState>
            }
          />
        )}
      </Loaded>
    </ListPanel>
  );
}
