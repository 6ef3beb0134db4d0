import { DatabaseOutlined } from '@ant-design/icons';
import { Alert, Button, Input, Progress } from 'antd';
import { useId, useState } from 'react';
import { ErrorAlert } from '../shared/errors.tsx';
import { FileDrop } from '../shared/FileDrop.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { Outcome } from './Outcome.tsx';
import { useT } from './strings.ts';
import { type Request, useImport } from './useImport.ts';

export function LiveData() {
  const t = useT();
  const addressId = useId();
  const [database, setDatabase] = useState('');
  const { run, progress } = useImport();
  const { data: report, variables: request } = run;
  const preview = (source: Request) => run.mutate({ ...source, dryRun: true });
  const { done, total } = progress;

  return (
    <div className="lz-stack">
      {report && request && (
        <>
          <Alert
            type={report.dryRun ? 'info' : 'success'}
            showIcon
            title={t(report.dryRun ? 'data.previewed' : 'data.done')}
            action={
              report.dryRun ? (
                <Button
                  type="primary"
                  disabled={report.tables.every(({ imported }) => imported === 0)}
                  onClick={() => run.mutate({ ...request, dryRun: false })}
                >
                  {t('data.confirm')}
                </Button>
              ) : (
                <Button href={hrefOf('instances')}>{t('data.see')}</Button>
              )
            }
          />
          <Outcome
            report={report}
            onFlow={(name, key) => preview({ ...request, flows: { ...request.flows, [name]: key } })}
          />
        </>
      )}
      <Panel>
        <div className="lz-stack">
          {run.isPending && (
            <div role="status">
              {t('data.progress', progress)}
              <Progress aria-label={t('data.progress', progress)} percent={Math.floor((100 * done) / (total || 1))} />
            </div>
          )}
          <ErrorAlert error={run.error} />
          <FileDrop
            multiple
            disabled={run.isPending}
            icon={<DatabaseOutlined />}
            title={t('data.drop')}
            hint={t('data.hint')}
            onFiles={(files) => preview({ files })}
          />
          <form
            className="lz-row lz-imports-bar"
            onSubmit={(event) => {
              event.preventDefault();
              preview({ database: database.trim() });
            }}
          >
            <label htmlFor={addressId} className="lz-imports-label">
              {t('data.or')}
            </label>
            <Input.Password
              id={addressId}
              autoComplete="off"
              placeholder={t('data.address')}
              value={database}
              onChange={(event) => setDatabase(event.target.value)}
            />
            <Button htmlType="submit" disabled={!database.trim() || run.isPending}>
              {t('data.read')}
            </Button>
          </form>
        </div>
      </Panel>
    </div>
  );
}
