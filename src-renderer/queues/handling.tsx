import { useMutation } from '@tanstack/react-query';
import { App, Button, Progress } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { client, type Inputs } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { useShowError } from '../shared/errors.tsx';
import type { Entry } from './entry.tsx';
import { figure } from './figures.ts';
import { useT } from './strings.ts';

type Order = Inputs['queues']['handleAll'];
export type Filter = Omit<Order, 'action'>;

/** Chosen entries, or all `count` that match a filter. */
type Target = { ids: Entry['id'][] } | { filter: Filter; count: number };

/** Retries or discards entries, shows how far a whole filter has got, and says how many were left as they were. */
export function useHandling(onDone: () => void) {
  const t = useT();
  const confirm = useConfirm();
  const { message } = App.useApp();
  const [progress, setProgress] = useState<{ total: number; count: number; kept: number }>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function handleAll(order: Order) {
    running.current = new AbortController();
    const { signal } = running.current;
    let latest = { total: 0, count: 0, kept: 0 };
    try {
      for await (latest of await client.queues.handleAll(order, { signal })) setProgress(latest);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      setProgress(undefined);
    }
    return latest;
  }

  const { mutate, isPending } = useMutation({
    mutationFn: ({ action, target }: { action: Order['action']; target: Target }) =>
      'ids' in target ? client.queues[action](target) : handleAll({ action, ...target.filter }),
    onSuccess({ count, kept }, { action }) {
      onDone();
      if (count > 0) void message.success({ key: action, content: t(`${action}.done`, { count }) });
      if (kept > 0) void message.warning(t(`${action}.kept`, { count: kept }), 8);
    },
    onError: useShowError(),
  });

  function buttons(target: Target, type: 'link' | 'default', canRetry = true) {
    const [count, label] = 'ids' in target ? [target.ids.length, 'button' as const] : [target.count, 'all' as const];
    const question = { title: t('discard.title', { count }), content: t('discard.hint'), okText: t('discard.button') };
    const discard = () => confirm(question, async () => mutate({ action: 'discard', target }));
    return (
      <>
        <Button
          type={type}
          size="small"
          disabled={isPending || !canRetry}
          onClick={() => mutate({ action: 'retry', target })}
        >
          {t(`retry.${label}`, { total: figure(count) })}
        </Button>
        <Button type={type} size="small" danger disabled={isPending} onClick={discard}>
          {t(`discard.${label}`, { total: figure(count) })}
        </Button>
      </>
    );
  }

  const handled = progress ? progress.count + progress.kept : 0;
  const bar = progress && (
    <div className="lz-row entries-bar">
      <Progress aria-label={t('progress')} percent={(100 * handled) / (progress.total || 1)} showInfo={false} />
      <span className="lz-numeric lz-soft">{`${figure(handled)} / ${figure(progress.total)}`}</span>
      <Button size="small" onClick={() => running.current?.abort()}>
        {t('drill.stop')}
      </Button>
    </div>
  );
  return { buttons, bar };
}
