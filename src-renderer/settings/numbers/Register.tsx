import { NumberOutlined } from '@ant-design/icons';
import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Select, type TableColumnsType } from 'antd';
import { useState } from 'react';
import { api, BY_CURSOR, type Outputs } from '../../shared/api.ts';
import { useNames } from '../../shared/directory.ts';
import { LoadMore } from '../../shared/LoadMore.tsx';
import { hrefOf } from '../../shared/navigation.ts';
import { Panel } from '../../shared/Page.tsx';
import { RecordTable } from '../../shared/RecordTable.tsx';
import { SearchBox } from '../../shared/SearchBox.tsx';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { StateTag } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

type Entry = Outputs['numbers']['register']['items'][number];

export function Register() {
  const t = useT();
  const time = useTime();
  const names = useNames();
  const [filter, setFilter] = useState<{ search?: string; series?: string; year?: number; company?: string }>({});
  const series = useQuery(api.numbers.series.queryOptions()).data ?? [];
  const query = useInfiniteQuery(
    api.numbers.register.infiniteOptions({
      ...BY_CURSOR,
      input: (cursor: string | undefined) => ({ ...filter, cursor }),
      placeholderData: keepPreviousData,
    }),
  );

  const counters = series.flatMap((one) => one.counters);
  const choices = [
    ['series', t('register.allSeries'), series.map(({ key }) => key)],
    ['year', t('register.allYears'), counters.map(({ year }) => year).sort((a, b) => b - a)],
    ['company', t('register.allCompanies'), counters.flatMap(({ company }) => company || [])],
  ] as const;

  const columns: TableColumnsType<Entry> = [
    {
      title: t('register.number'),
      width: 230,
      render: ({ text, state }: Entry) => (state === 'voided' ? <s className="lz-faint">{text}</s> : text),
    },
    {
      title: t('register.title'),
      ellipsis: true,
      render: ({ title, instance, flowName }: Entry) =>
        title === null ? (
          <span className="lz-faint">{t('register.secret')}</span>
        ) : (
          <a href={hrefOf('instances', instance)}>{title || flowName}</a>
        ),
    },
    { title: t('register.starter'), width: 110, dataIndex: 'starter', render: (id: string) => names.person(id) },
    { title: t('register.given'), width: 120, dataIndex: 'at', render: (at: number) => time.date(at) },
    { title: t('register.state'), width: 110, render: ({ state }: Entry) => <StateTag state={state} /> },
  ];

  return (
    <div className="lz-stack">
      <div className="lz-row lz-register-filter">
        <SearchBox
          label={t('register.search')}
          onChange={(typed) => setFilter({ ...filter, search: typed.trim() || undefined })}
        />
        {choices.map(([key, label, values]) => (
          <Select
            key={key}
            allowClear
            placeholder={label}
            aria-label={label}
            options={[...new Set<string | number>(values)].map((value) => ({
              value,
              label: key === 'company' ? names.unit(String(value)) : value,
            }))}
            onChange={(value) => setFilter({ ...filter, [key]: value })}
          />
        ))}
      </div>
      <Panel flush>
        <Loaded query={query}>
          {({ pages }) => (
            <RecordTable
              unpaged
              rowKey="instance"
              rows={pages.flatMap(({ items }) => items)}
              columns={columns}
              empty={<EmptyState icon={<NumberOutlined />} title={t('register.none')} hint={t('register.noneHint')} />}
            />
          )}
        </Loaded>
      </Panel>
      <LoadMore query={query} />
    </div>
  );
}
