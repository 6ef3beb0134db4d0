import { useQuery } from '@tanstack/react-query';
import { Table } from 'antd';
import { api } from '../../shared/api.ts';
import { ErrorAlert } from '../../shared/errors.tsx';
import { defineStrings } from '../../shared/i18n.ts';
import { Panel } from '../../shared/Page.tsx';
import { Pill } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { figure } from '../figures.ts';
import { en } from './locales/en.ts';
import { zh } from './locales/zh.ts';

const REFRESH_MS = 1_000;
const useT = defineStrings('engines', { zh, en });

/** Draws nothing for SQLite, which has one engine. */
export function Engines() {
  const t = useT();
  const time = useTime();
  const { data, error } = useQuery(
    api.engines.list.queryOptions({ refetchInterval: ({ state }) => (state.data?.database ? REFRESH_MS : false) }),
  );
  if (!data?.database) return null;
  return (
    <Panel flush title={t('title')} extra={<span className="lz-mono lz-soft">{data.database}</span>}>
      <ErrorAlert error={error} />
      <Table
        size="small"
        rowKey="id"
        pagination={false}
        dataSource={data.engines}
        columns={[
          {
            title: t('host'),
            render: (_, { host, self }) => (
              <>
                {host} {self && <Pill tone="success">{t('self')}</Pill>}
              </>
            ),
          },
          { title: t('pid'), dataIndex: 'pid' },
          { title: t('startedAt'), dataIndex: 'startedAt', render: time.brief },
          { title: t('seenAt'), dataIndex: 'seenAt', className: 'lz-numeric', render: time.clock },
          { title: t('waiting'), align: 'right', render: (_, { waiting }) => figure(waiting) },
          { title: t('decided'), align: 'right', render: (_, { decided }) => figure(decided) },
        ]}
      />
    </Panel>
  );
}
