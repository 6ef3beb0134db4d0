import { CloudUploadOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, App, Button, Tooltip } from 'antd';
import { useState } from 'react';
import { writeFlow } from '../../src-main/core/flow/file.ts';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { api, client, queryClient } from '../shared/api.ts';
import { Dialog } from '../shared/Dialog.tsx';
import { ErrorAlert } from '../shared/errors.tsx';
import { useTime } from '../shared/time.ts';
import type { Draft } from './drafts.ts';
import { useFlowRows } from './list/useFlowRows.ts';
import { useT } from './strings.ts';

export const fileOf = ({ flow, text }: Draft) => ({ name: `${flow.key}.flow.yaml`, text: writeFlow(flow, text) });

interface PublishProps {
  draft: Draft;
  /** Why it cannot be published now. */
  obstacle?: string;
  onPublished(published: Required<Draft>): void;
}

export function Publish({ draft, obstacle, onPublished }: PublishProps) {
  const t = useT();

  const time = useTime();
  const { message } = App.useApp();
  const [asking, setAsking] = useState(false);
  const latest = useFlowRows().data?.find(({ key }) => key === draft.flow.key)?.published;
  // The engine refuses to publish over any version but the one that the dialog has named.
  const [over, setOver] = useState(latest);
  const base = over?.version ?? 0;
  const stale = over && base > draft.base;

  const publish = useMutation({
    async mutationFn(expected: number) {
      const file = fileOf(draft);
      const { flows } = await client.flows.publish({ files: [{ ...file, base: expected }] });
      if (flows[0]?.exhaustive === false) void message.warning(t('proof.publishedUnproved'));
      return { flow: draft.flow, text: file.text, base: flows[0]?.version ?? expected };
    },
    onSuccess(published) {
      setAsking(false);
      onPublished(published);
      void message.success(t('publish.done', { name: nameOf(published.flow), version: published.base }));
    },
    onError: async () =>
      setOver((await queryClient.fetchQuery(api.flows.list.queryOptions())).find(({ key }) => key === draft.flow.key)),
  });

  function ask() {
    publish.reset();
    setOver(latest);
    setAsking(true);
  }

  return (
    <>
      <Tooltip title={obstacle}>
        <Button
          type="primary"
          icon={<CloudUploadOutlined aria-hidden />}
          disabled={obstacle !== undefined}
          onClick={ask}
        >
          {t('publish.button')}
        </Button>
      </Tooltip>
      {asking && (
        <Dialog
          width={460}
          title={t('publish.title', { name: nameOf(draft.flow), version: base + 1 })}
          okText={t(stale ? 'publish.overwrite' : 'publish.button')}
          okButtonProps={{ danger: stale }}
          confirmLoading={publish.isPending}
          onOk={() => publish.mutate(base)}
          onCancel={() => setAsking(false)}
        >
          <div className="lz-stack">
            {stale ? (
              <Alert
                type="warning"
                showIcon
                title={t('publish.stale', { version: base, time: time.brief(over.publishedAt) })}
                description={t('publish.staleHint')}
              />
            ) : (
              <span className="lz-soft">{t(over ? 'publish.next' : 'publish.first')}</span>
            )}
            {publish.variables === base && <ErrorAlert error={publish.error} />}
          </div>
        </Dialog>
      )}
    </>
  );
}
