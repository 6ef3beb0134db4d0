import { ReconciliationOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { Alert, App, Button } from 'antd';
import { useState } from 'react';
import { client } from '../shared/api.ts';
import { useConfirm } from '../shared/confirm.ts';
import { ExportButton } from '../shared/ExportButton.tsx';
import { ErrorAlert } from '../shared/errors.tsx';
import { Page, Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { EmptyState } from '../shared/states.tsx';
import { Comparison, type Report } from './Comparison.tsx';
import { type Source, SourceForm } from './SourceForm.tsx';
import { useT } from './strings.ts';
import './reconcile.css';

export default function Reconcile() {
  const t = useT();
  const confirm = useConfirm();
  const { message } = App.useApp();
  /** The buttons act on what was previewed, so editing the form clears it. */
  const [seen, setSeen] = useState<{ source: Source; report: Report }>();
  const preview = useMutation({
    mutationFn: async (source: Source) => setSeen({ source, report: await client.reconcile.preview(source) }),
    onError: () => setSeen(undefined),
  });

  const { add = 0, update = 0, settle = 0, failed = 0 } = seen?.report.counts ?? {};
  const changes = add + update + settle;
  function act(action: 'apply' | 'resubmit', count: number, id?: string) {
    if (!seen) return;
    const { source } = seen;
    const okText = action === 'apply' ? t('apply', { count }) : t('resubmit');
    confirm({ title: t(`${action}Title`, { count }), content: t(`${action}Hint`), okText }, async () => {
      const report = await (action === 'apply'
        ? client.reconcile.apply(source)
        : client.reconcile.resubmit({ ...source, id }));
      setSeen({ source, report });
      void message.info(t(action === 'apply' ? 'applied' : 'resubmitted', { count: report.changed }));
    });
  }

  return (
    <Page
      title={t('title')}
      subtitle={t('subtitle')}
      actions={
        seen && (
          <>
            <ExportButton
              name={t('title')}
              sheet={(wanted) => client.reconcile.export({ ...seen.source, ...wanted })}
            />
            <Button disabled={failed === 0} onClick={() => act('resubmit', failed)}>
              {t('resubmitAll', { count: failed })}
            </Button>
            <Button type="primary" disabled={changes === 0} onClick={() => act('apply', changes)}>
              {t('apply', { count: changes })}
            </Button>
          </>
        )
      }
    >
      <div className="lz-stack">
        <Panel>
          <SourceForm busy={preview.isPending} onEdit={() => setSeen(undefined)} onPreview={preview.mutate} />
        </Panel>
        <ErrorAlert error={preview.error} />
        {seen && seen.report.unusable > 0 && <UnusableLines report={seen.report} />}
        {seen ? (
          <Comparison report={seen.report} onResubmit={(id) => act('resubmit', 1, id)} />
        ) : (
          <EmptyState icon={<ReconciliationOutlined />} title={t('start')} hint={t('startHint')} />
        )}
      </div>
    </Page>
  );
}

function UnusableLines({ report: { problems, unusable } }: { report: Report }) {
  const t = useT();
  const language = useLanguage();
  const lines = problems.map(({ file, line, message }) => `${file}:${line}  ${message[language]}`);
  return (
    <Alert
      type="warning"
      showIcon
      title={
        <details>
          <summary>{t('unusable', { count: unusable })}</summary>
          <div className="lz-prose">{lines.join('\n')}</div>
        </details>
      }
    />
  );
}
