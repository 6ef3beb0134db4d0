import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { Alert, App, Button, Form, Progress } from 'antd';
import { type ReactNode, useMemo, useState } from 'react';
import { useDebounce } from 'use-debounce';
import { api, client, queryClient } from '../../shared/api.ts';
import { newId } from '../../shared/ids.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { type Line, Previews } from './Previews.tsx';
import { inChunks, previewsOf, type Repair } from './plan.ts';
import { Reason } from './Reason.tsx';
import { type Remedy, RepairWindow } from './RepairWindow.tsx';

const TYPING_PAUSE_MS = 200;

interface RepairFrameProps {
  action: Remedy;
  /** Absent until the form above says enough. */
  repairs: Repair[] | undefined;
  error?: unknown;
  onClose(): void;
  children?: ReactNode;
}

/** What every repair goes through: its own inputs, a dry run, a reason, then each instance by itself. */
export function RepairFrame({ action, repairs, error, onClose, children }: RepairFrameProps) {
  const t = useT();
  const common = useCommon();
  const { message } = App.useApp();
  const [reason, setReason] = useState('');
  const [progress, setProgress] = useState(0);
  const wanted = JSON.stringify(repairs ?? null);
  const [settled] = useDebounce(wanted, TYPING_PAUSE_MS);
  // The same repairs keep their ids, so that applying them again after a broken connection does nothing twice.
  const plan = useMemo(() => ({ id: newId(), repairs: JSON.parse(settled) as Repair[] | null }), [settled]);
  const planned = plan.repairs;
  const preview = useQuery({
    queryKey: ['repair preview', plan.id],
    queryFn: planned ? ({ signal }) => previewsOf(planned, signal, setProgress) : skipToken,
    staleTime: 'static',
    gcTime: 0,
  });
  const lines = wanted === settled ? preview.data : undefined;
  const accepted = (planned ?? []).flatMap((repair, index) => {
    const line = lines?.[index];
    return line && !line.refusal ? [{ repair: { ...repair, id: `${plan.id}-${index}` }, title: line.title }] : [];
  });

  const apply = useMutation({
    async mutationFn(): Promise<Line[]> {
      setProgress(0);
      const send = async (some: typeof accepted) =>
        (await client.repairs.apply({ repairs: some.map(({ repair }) => repair), reason })).answers;
      const answers = await inChunks(accepted, send, setProgress);
      const stored = { message: { en: t('repair.queued'), zh: t('repair.queued') } };
      return answers.flatMap(({ result, refusal }, index) =>
        result === 'applied'
          ? []
          : [{ title: accepted[index]?.title ?? null, outcome: undefined, refusal: refusal ?? stored }],
      );
    },
    onSettled: () => queryClient.invalidateQueries({ queryKey: api.operations.key() }),
    onSuccess(failed) {
      if (failed.length > 0) return;
      message.success(t('repair.done', { count: accepted.length }));
      onClose();
    },
  });
  const failed = apply.data?.length ? apply.data : undefined;
  const ready = accepted.length > 0 && reason.trim() !== '';
  const busy = apply.isPending || (repairs !== undefined && !lines && !preview.error);

  return (
    <RepairWindow
      action={action}
      closable={!apply.isPending}
      onCancel={() => apply.isPending || onClose()}
      footer={
        <>
          <Button onClick={onClose} disabled={apply.isPending}>
            {common(failed ? 'close' : 'cancel')}
          </Button>
          {!failed && (
            <Button
              type="primary"
              danger={action === 'void' || action === 'cancel'}
              disabled={!ready}
              loading={apply.isPending}
              onClick={() => apply.mutate()}
            >
              {t('repair.apply', { count: accepted.length })}
            </Button>
          )}
        </>
      }
    >
      {failed ? (
        <div className="lz-stack">
          <Alert
            type="warning"
            showIcon
            title={t('repair.partly', { count: accepted.length - failed.length, refused: failed.length })}
          />
          <Previews lines={failed} />
        </div>
      ) : (
        <Form layout="vertical" disabled={apply.isPending}>
          <p className="lz-soft">{t(`hint.${action}`)}</p>
          <div className="ops-inputs">{children}</div>
          <section className="ops-preview" aria-label={t('repair.preview')}>
            <header>
              <strong>{t('repair.preview')}</strong>
              {lines &&
                lines.length > 1 &&
                t('repair.summary', { count: accepted.length, refused: lines.length - accepted.length })}
            </header>
            {busy && (
              <Progress percent={Math.floor(progress * 100)} aria-label={t('repair.progress')} status="active" />
            )}
            {!repairs && <p>{t('repair.incomplete')}</p>}
            {lines?.length === 0 && <p>{t('repair.nothing')}</p>}
            {lines && lines.length > 0 && <Previews lines={lines} />}
          </section>
          <Reason
            hint={t('repair.reasonHint')}
            error={error ?? preview.error ?? apply.error}
            value={reason}
            onChange={setReason}
            onEnter={() => ready && apply.mutate()}
          />
        </Form>
      )}
    </RepairWindow>
  );
}
