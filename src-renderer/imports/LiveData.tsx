import { DatabaseOutlined } from '@ant-design/icons';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Alert, Button, Input, Progress, Select, Table } from 'antd';
import { useId, useState } from 'react';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { api, client, type Inputs } from '../shared/api.ts';
import { ErrorAlert } from '../shared/errors.tsx';
import { FileDrop } from '../shared/FileDrop.tsx';
import { hrefOf, useUnsavedGuard } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { useT } from './strings.ts';

type Request = Inputs['imports']['osworkflow'];

function useImport() {
  const [progress, setProgress] = useState({ done: 0, total: 0 });
  const run = useMutation({
    async mutationFn(request: Request) {
      setProgress({ done: 0, total: 0 });
      for await (const { report, ...reached } of await client.imports.osworkflow(request)) {
        if (report) return report;
        setProgress(reached);
      }
      return null;
    },
  });
  useUnsavedGuard(run.isPending && !run.variables.dryRun);
  return { run, progress };
}
type Report = NonNullable<ReturnType<typeof useImport>['run']['data']>;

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
            className="lz-row"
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

function Outcome({ report, onFlow }: { report: Report; onFlow(name: string, key: string): void }) {
  const t = useT();
  const language = useLanguage();
  const { data: flows = [] } = useQuery(api.flows.list.queryOptions());
  const titles = {
    rows: t('data.rows'),
    imported: t(report.dryRun ? 'data.toImport' : 'data.imported'),
    already: t('data.already'),
    skipped: t('data.skipped'),
  };
  return (
    <div className="lz-imports-outcome">
      <Panel flush title={t('data.tables')}>
        <Table
          size="small"
          rowKey="table"
          pagination={false}
          dataSource={report.tables}
          columns={[
            { title: t('data.table'), dataIndex: 'table', className: 'lz-mono' },
            ...Object.entries(titles).map(([dataIndex, title]) => ({ title, dataIndex, align: 'right' as const })),
          ]}
        />
      </Panel>
      <div className="lz-stack">
        <Panel title={t('data.workflows')}>
          <div className="lz-imports-flows">
            {report.workflows.map(({ name, flow, entries }) => (
              <div key={name}>
                <span>{t('data.entries', { name, count: entries })}</span>
                <Select
                  aria-label={name}
                  showSearch={{ optionFilterProp: 'label' }}
                  status={flow ? undefined : 'error'}
                  disabled={!report.dryRun}
                  placeholder={t('data.choose')}
                  value={flow}
                  options={flows.map((one) => ({ value: one.key, label: nameOf(one) }))}
                  onChange={(key) => onFlow(name, key)}
                />
              </div>
            ))}
          </div>
        </Panel>
        {report.skipped.length > 0 && (
          <Panel flush title={t('data.causes')}>
            <Table
              size="small"
              pagination={{ pageSize: 4, hideOnSinglePage: true, showSizeChanger: false, size: 'small' }}
              dataSource={report.skipped.map(({ table, line, message }) => ({
                key: `${table}:${line}`,
                cause: message[language],
              }))}
              columns={[
                { title: t('line'), dataIndex: 'key', className: 'lz-mono' },
                { title: t('data.cause'), dataIndex: 'cause' },
              ]}
            />
          </Panel>
        )}
      </div>
    </div>
  );
}
