import { useQuery } from '@tanstack/react-query';
import { Select, Table } from 'antd';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { api } from '../shared/api.ts';
import { Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { useT } from './strings.ts';

import type { Report } from './useImport.ts';

export function Outcome({ report, onFlow }: { report: Report; onFlow(name: string, key: string): void }) {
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
