import { CheckCircleOutlined } from '@ant-design/icons';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Button, InputNumber, Select, Table } from 'antd';
import { useState } from 'react';
import { DocumentTitle } from '../instances/list/DocumentList.tsx';
import { FilterSelect } from '../instances/list/FilterBar.tsx';
import { useTitle } from '../instances/useTitle.ts';
import { api } from '../shared/api.ts';
import { hrefOf } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { Causes } from './Causes.tsx';
import { RepairDialog } from './repair/RepairDialog.tsx';
import { RepairMenu } from './repair/RepairMenu.tsx';
import { RetryDialog } from './repair/RetryDialog.tsx';
import { type Cause, type Mending, mendingOf, remediesFor, type StuckRow, sizeOf } from './repair/remedies.ts';
import { useT } from './strings.ts';
import '../instances/list/list.css';

const PAGE_SIZE = 50;
/** Becoming overdue or idle is no change that the engine announces. */
const REFRESH_MS = 60_000;

interface Filter {
  kind?: Cause['kind'];
  flow?: string;
  idleDays: number;
  offset: number;
}

export function Stuck() {
  const t = useT();
  const titleOf = useTitle();
  const [filter, setFilter] = useState<Filter>({ idleDays: 7, offset: 0 });
  const [selected, setSelected] = useState<string[]>([]);
  const [mending, setMending] = useState<Mending>();
  const flows = useQuery(api.flows.list.queryOptions()).data ?? [];
  const query = useQuery(
    api.operations.stuck.queryOptions({
      input: { ...filter, limit: PAGE_SIZE },
      placeholderData: keepPreviousData,
      refetchInterval: REFRESH_MS,
    }),
  );
  const narrow = (change: Partial<Filter>) => setFilter({ ...filter, offset: 0, ...change });
  const chosen = query.data?.items.filter(({ instance }) => selected.includes(instance)) ?? [];
  const causes = chosen.flatMap((row) => row.causes);
  const kinds = query.data?.counts.filter(({ kind, count }) => count > 0 || kind === filter.kind) ?? [];
  const isNarrowed = Boolean(filter.kind ?? filter.flow);
  const close = () => setMending(undefined);

  return (
    <Panel flush>
      <search className="list-filters">
        <Select
          className="ops-kinds"
          aria-label={t('stuck.cause')}
          placeholder={t('stuck.anyCause')}
          allowClear
          popupMatchSelectWidth={false}
          options={kinds.map(({ kind, count }) => ({ value: kind, label: `${t(`kind.${kind}`)} (${count})` }))}
          value={filter.kind}
          onChange={(kind) => narrow({ kind })}
        />
        <FilterSelect
          label={t('flow')}
          options={flows.map(({ key, name }) => ({ value: key, label: name }))}
          value={filter.flow}
          onChange={(flow) => narrow({ flow })}
        />
        <InputNumber
          className="ops-idle"
          aria-label={t('stuck.idleLabel')}
          prefix={t('stuck.idleAfter')}
          suffix={t('stuck.days')}
          controls={false}
          min={1}
          max={999}
          precision={0}
          value={filter.idleDays}
          onChange={(idleDays) => idleDays && narrow({ idleDays })}
        />
        <span className="ops-end lz-soft">
          {chosen.length > 0
            ? t('chosen', { count: chosen.length })
            : query.data && t('stuck.total', { count: query.data.total })}
        </span>
        {remediesFor(causes).map((action) => (
          <Button key={action} onClick={() => setMending(mendingOf(action, causes))}>
            {t('stuck.mendChosen', { remedy: t(`action.${action}`), count: sizeOf(mendingOf(action, causes)) })}
          </Button>
        ))}
        <RepairMenu
          targets={chosen.map(({ instance, flow, version }) => ({ instance, flow, version }))}
          onChoose={setMending}
        />
      </search>
      <Loaded query={query}>
        {({ items, total }) =>
          total === 0 ? (
            <EmptyState
              icon={<CheckCircleOutlined />}
              title={t(isNarrowed ? 'stuck.noMatch' : 'stuck.empty')}
              hint={!isNarrowed && t('stuck.emptyHint')}
            />
          ) : (
            <Table<StuckRow>
              className="list-table ops-stuck"
              size="small"
              tableLayout="fixed"
              rowKey="instance"
              dataSource={items}
              rowSelection={{
                selectedRowKeys: selected,
                onChange: (keys) => setSelected(keys as string[]),
                getCheckboxProps: ({ title }) => ({ 'aria-label': t('choose', { title: titleOf(title) }) }),
              }}
              pagination={{
                total,
                pageSize: PAGE_SIZE,
                current: filter.offset / PAGE_SIZE + 1,
                hideOnSinglePage: filter.offset === 0,
                showSizeChanger: false,
                onChange: (page) => narrow({ offset: (page - 1) * PAGE_SIZE }),
              }}
              columns={[
                {
                  title: t('document'),
                  width: 300,
                  render: (_, row) => <DocumentTitle row={row} href={hrefOf('instances', row.instance)} />,
                },
                { title: t('stuck.cause'), render: (_, row) => <Causes row={row} onMend={setMending} /> },
              ]}
            />
          )
        }
      </Loaded>
      {mending &&
        ('entries' in mending ? (
          <RetryDialog {...mending} onClose={close} />
        ) : (
          <RepairDialog {...mending} onClose={close} />
        ))}
    </Panel>
  );
}
