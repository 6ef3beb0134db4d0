import { useMutation, useQuery } from '@tanstack/react-query';
import { App, Form } from 'antd';
import { useState } from 'react';
import { api, client, queryClient } from '../../shared/api.ts';
import { Loaded } from '../../shared/states.tsx';
import { useT } from '../strings.ts';
import { Previews } from './Previews.tsx';
import { inChunks } from './plan.ts';
import { Reason } from './Reason.tsx';
import { RepairWindow } from './RepairWindow.tsx';

export interface RetryProps {
  action: 'retry' | 'release';
  entries: number[];
}

export function RetryDialog({ action, entries, onClose }: RetryProps & { onClose(): void }) {
  const t = useT();
  const { message } = App.useApp();
  const [reason, setReason] = useState('');
  const preview = useQuery({
    queryKey: ['retry preview', entries],
    queryFn: () => inChunks(entries, async (some) => (await client.repairs.previewRetry({ entries: some })).previews),
    gcTime: 0,
  });
  const retry = useMutation({
    mutationFn: () =>
      inChunks(entries, async (some) => [(await client.repairs.retry({ entries: some, reason })).count]),
    onSettled: () => queryClient.invalidateQueries({ queryKey: api.operations.key() }),
    onSuccess(counts) {
      message.success(t('repair.done', { count: counts.reduce((sum, count) => sum + count, 0) }));
      onClose();
    },
  });
  const ready = reason.trim() !== '';
  return (
    <RepairWindow
      action={action}
      onCancel={onClose}
      onOk={() => retry.mutate()}
      okText={t('repair.apply', { count: entries.length })}
      okButtonProps={{ disabled: !ready, loading: retry.isPending }}
    >
      <Form layout="vertical">
        <p className="lz-soft">{t(`hint.${action}`)}</p>
        <section className="ops-preview" aria-label={t('repair.preview')}>
          <header>
            <strong>{t('repair.preview')}</strong>
          </header>
          <Loaded query={preview}>{(lines) => <Previews lines={lines} />}</Loaded>
        </section>
        <Reason
          hint={t('repair.auditedOnly')}
          error={retry.error}
          value={reason}
          onChange={setReason}
          onEnter={() => ready && !retry.isPending && retry.mutate()}
        />
      </Form>
    </RepairWindow>
  );
}
