import { ExperimentOutlined } from '@ant-design/icons';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState } from 'react';
import { callOf } from '../../../src-main/core/flow/flow.ts';
import { useFlow } from '../../instances/useFlow.ts';
import { api, BY_CURSOR, client, type Outputs, queryClient } from '../../shared/api.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { useNames } from '../../shared/directory.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { ListPanel } from '../../shared/ListPanel.tsx';
import { LoadMore } from '../../shared/LoadMore.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { useSession } from '../../shared/session.ts';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { FieldsDialog } from '../tools/FieldsDialog.tsx';

type Capture = Outputs['captures']['list']['items'][number];

export function Captures() {
  const t = useT();
  const names = useNames();
  const time = useTime();
  const { mode } = useSession().workspace;
  const query = useInfiniteQuery(api.captures.list.infiniteOptions({ input: (cursor) => ({ cursor }), ...BY_CURSOR }));
  const [answering, setAnswering] = useState<Capture>();
  const [shown, setShown] = useState<Capture>();

  function addresseeOf({ effect }: Capture): string {
    if (!effect) return t('captures.withheld');
    return effect.kind === 'call' ? effect.name : names.people(effect.people);
  }

  return (
    <ListPanel title={t('release.captured')} hint={t(`captures.${mode}`)}>
      <Loaded query={query}>
        {({ pages }) => (
          <RecordTable
            unpaged
            rows={pages.flatMap(({ items }) => items)}
            rowKey="id"
            columns={[
              {
                title: t('release.time'),
                width: 160,
                render: (_, { at }) => <span className="lz-numeric">{time.dateTime(at)}</span>,
              },
              {
                title: t('captures.kind'),
                width: 140,
                render: (_, { kind }) => (
                  <Pill tone={kind === 'call' ? 'info' : 'neutral'}>{t(`captures.kinds.${kind}`)}</Pill>
                ),
              },
              { title: t('captures.to'), render: (_, capture) => addresseeOf(capture) },
              {
                title: t('document'),
                render: (_, { instance, title }) => title && <a href={hrefOf('instances', instance)}>{title}</a>,
              },
            ]}
            actions={(capture) => (
              <div className="stepper-buttons">
                {capture.waiting && (
                  <Button size="small" type="primary" onClick={() => setAnswering(capture)}>
                    {t('answer.button')}
                  </Button>
                )}
                <Button size="small" type="text" disabled={!capture.effect} onClick={() => setShown(capture)}>
                  {t('captures.show')}
                </Button>
              </div>
            )}
            empty={
              <EmptyState icon={<ExperimentOutlined />} title={t('captures.none')} hint={t(`captures.${mode}Hint`)} />
            }
          />
        )}
      </Loaded>
      <LoadMore query={query} />
      {answering && <Answer capture={answering} onClose={() => setAnswering(undefined)} />}
      {shown && (
        <Dialog footer={null} title={t(`captures.kinds.${shown.kind}`)} onCancel={() => setShown(undefined)}>
          <div className="lz-prose lz-mono">{JSON.stringify(shown.effect, null, 2)}</div>
        </Dialog>
      )}
    </ListPanel>
  );
}

function Answer({ capture: { id, instance, effect }, onClose }: { capture: Capture; onClose(): void }) {
  const t = useT();
  const view = useQuery(api.instances.get.queryOptions({ input: { id: instance }, gcTime: 0 }));
  const flow = useFlow(view.data);
  if (!view.data || !flow.data || effect?.kind !== 'call') return <ErrorAlert error={view.error ?? flow.error} />;
  const call = view.data.places
    .map(({ status }) => callOf(flow.data.settings(status)))
    .find((one) => one?.name === effect.name);
  async function answer(fields: Record<string, unknown> | undefined) {
    await client.captures.answer({ id, fields });
    await queryClient.invalidateQueries({ queryKey: api.captures.key() });
  }
  return (
    <FieldsDialog
      title={t('answer.title', { name: effect.name })}
      okText={t('answer.button')}
      view={view.data}
      flow={flow.data}
      keys={call?.receive}
      onSave={answer}
      onClose={onClose}
    />
  );
}
