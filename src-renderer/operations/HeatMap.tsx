import { useQuery } from '@tanstack/react-query';
import { Segmented, Select, Table } from 'antd';
import { useState } from 'react';
import type { Flow } from '../../src-main/core/flow/flow.ts';
import { FlowHeat } from '../canvas/FlowHeat.tsx';
import { useFlow } from '../instances/useFlow.ts';
import { api, type Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { Panel } from '../shared/Page.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useTime } from '../shared/time.ts';
import { useT } from './strings.ts';

type Heat = Outputs['operations']['heat']['rows'][number];

const MEASURES = ['waiting', 'median', 'p95'] as const;
/** It reads the log, so it does not follow every change. */
const REFRESH_MS = 30_000;
const PERIODS = [7, 30, 90, 365];

export function HeatMap() {
  const t = useT();
  const flows = useQuery(api.flows.list.queryOptions());
  const [key, setKey] = useState<string>();
  const chosen = flows.data?.find((one) => one.key === key) ?? flows.data?.[0];
  const flow = useFlow(chosen && { flow: chosen.key, version: chosen.version });
  return (
    <Panel flush>
      <Loaded query={flows}>
        {(all) =>
          chosen ? (
            <Loaded query={flow}>
              {(current) => (
                <Figures
                  flow={current}
                  flows={all.map((one) => ({ value: one.key, label: one.name }))}
                  onFlow={setKey}
                />
              )}
            </Loaded>
          ) : (
            <EmptyState title={t('heat.noFlows')} />
          )
        }
      </Loaded>
    </Panel>
  );
}

interface FiguresProps {
  flow: Flow;
  flows: { value: string; label: string }[];
  onFlow(key: string): void;
}

function Figures({ flow, flows, onFlow }: FiguresProps) {
  const t = useT();
  const names = useNames();
  const time = useTime();
  const [days, setDays] = useState(90);
  const [wanted, setDepartment] = useState<string>();
  const [measure, setMeasure] = useState<(typeof MEASURES)[number]>('waiting');
  const query = useQuery(
    api.operations.heat.queryOptions({ input: { key: flow.key, days }, refetchInterval: REFRESH_MS }),
  );
  const all = query.data?.rows ?? [];
  const departments = [...new Set(all.flatMap((row) => row.department ?? []))];
  const department = departments.find((one) => one === wanted);

  // A status that only older versions have comes last.
  const ranks = new Map(flow.file.statuses.map(({ key }, index) => [key, index]));
  const rank = ({ status }: Heat) => ranks.get(status) ?? ranks.size;
  const rows = all.filter((row) => row.department === department).sort((one, other) => rank(one) - rank(other));
  const nameOf = (status: string) => (ranks.has(status) ? flow.nameOf(status) : t('heat.dropped', { status }));
  const most = Math.max(1, ...rows.map((row) => row[measure] ?? 0));
  const span = (milliseconds?: number) => (milliseconds === undefined ? '–' : time.span(milliseconds));
  const readings = new Map(
    rows.map((row) => {
      const shown = measure === 'p95' ? row.p95 : row.median;
      const caption = t(shown === undefined ? 'heat.waitingOnly' : 'heat.caption', {
        waiting: row.waiting,
        median: span(shown),
      });
      return [row.status, { heat: (row[measure] ?? 0) / most, caption }];
    }),
  );
  const withDepartments = rows.map((row) => {
    const parts = all.filter((part) => !department && part.status === row.status && part.department !== undefined);
    return {
      ...row,
      children: parts.length > 0 ? parts.sort((one, other) => (other[measure] ?? 0) - (one[measure] ?? 0)) : undefined,
    };
  });

  return (
    <>
      <search className="list-filters">
        <Select
          className="ops-kinds"
          aria-label={t('flow')}
          showSearch={{ optionFilterProp: 'label' }}
          options={flows}
          value={flow.key}
          onChange={onFlow}
        />
        <Select
          className="ops-kinds"
          aria-label={t('heat.department')}
          placeholder={t('heat.department')}
          allowClear
          popupMatchSelectWidth={false}
          options={departments.map((value) => ({ value, label: names.unit(value) }))}
          value={department}
          onChange={setDepartment}
        />
        <Select
          aria-label={t('heat.period')}
          popupMatchSelectWidth={false}
          options={PERIODS.map((count) => ({ value: count, label: t('heat.lastDays', { count }) }))}
          value={days}
          onChange={setDays}
        />
        <span className="ops-end lz-soft">{t('heat.measure')}</span>
        <Segmented
          aria-label={t('heat.measure')}
          options={MEASURES.map((value) => ({ value, label: t(`heat.${value}`) }))}
          value={measure}
          onChange={setMeasure}
        />
      </search>
      <Loaded query={query}>
        {({ instances }) => (
          <div className="ops-heat">
            <div>
              <FlowHeat key={flow.key} flow={flow.file} label={t('heat.label')} readings={readings} />
            </div>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
            <section aria-label={t('heat.table')} tabIndex={0}>
              <Table<Heat>
                size="small"
                pagination={false}
                rowKey={(row) => `${row.status} ${row.department}`}
                dataSource={withDepartments}
                locale={{ emptyText: <span className="lz-soft">{t('heat.nothing')}</span> }}
                columns={[
                  {
                    title: t('status'),
                    render: (_, row) =>
                      row.department === department ? nameOf(row.status) : names.unit(row.department ?? ''),
                  },
                  { title: t('heat.waiting'), align: 'right', dataIndex: 'waiting' },
                  { title: t('heat.median'), align: 'right', render: (_, row) => span(row.median) },
                  { title: t('heat.p95'), align: 'right', render: (_, row) => span(row.p95) },
                  { title: t('heat.measured'), align: 'right', dataIndex: 'measured' },
                ]}
              />
              {instances > 0 && <p className="lz-faint">{t('heat.basis', { count: instances })}</p>}
            </section>
          </div>
        )}
      </Loaded>
    </>
  );
}
