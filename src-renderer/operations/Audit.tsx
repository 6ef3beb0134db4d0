import { LockOutlined, SearchOutlined } from '@ant-design/icons';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { DatePicker, Table } from 'antd';
import { useState } from 'react';
import { useDebounce } from 'use-debounce';
import { TwoLines } from '../instances/list/DocumentList.tsx';
import { useTitle } from '../instances/useTitle.ts';
import { api, BY_CURSOR, type Outputs } from '../shared/api.ts';
import { LoadMore } from '../shared/LoadMore.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { useLanguage } from '../shared/preferences.ts';
import { SearchBox } from '../shared/SearchBox.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { HolderSelect } from './repair/HolderSelect.tsx';
import { useT } from './strings.ts';

type Entry = Outputs['operations']['audit']['items'][number];
type Text = NonNullable<Entry['text']>;

const TYPING_PAUSE_MS = 200;

function Facts({ facts }: Pick<Text, 'facts'>) {
  if (facts.length === 0) return null;
  return (
    <dl className="ops-facts">
      {facts.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Audit() {
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const time = useTime();
  const titleOf = useTitle();
  const [typed, setTyped] = useState('');
  const [search] = useDebounce(typed, TYPING_PAUSE_MS);
  const [actor, setActor] = useState<string>();
  const [period, setPeriod] = useState<{ from?: number; to?: number }>({});
  const query = useInfiniteQuery(
    api.operations.audit.infiniteOptions({
      input: (cursor) => ({ cursor, search, actor, language, ...period }),
      placeholderData: keepPreviousData,
      ...BY_CURSOR,
    }),
  );

  return (
    <Panel flush>
      <search className="list-filters">
        <SearchBox className="list-search" label={t('audit.search')} value={typed} onChange={setTyped} />
        <HolderSelect className="list-select" label={t('audit.who')} value={actor} onChange={setActor} />
        <DatePicker.RangePicker
          className="list-days"
          allowEmpty
          placeholder={[common('days.first'), common('days.last')]}
          onChange={(_, [first, last]) =>
            setPeriod({
              from: first ? time.startOfDay(first) : undefined,
              to: last ? time.startOfDay(last, 1) : undefined,
            })
          }
        />
        <small className="ops-end lz-faint">
          <LockOutlined aria-hidden /> {t('audit.note')}
        </small>
      </search>
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.items.length === 0 ? (
            <EmptyState icon={<SearchOutlined />} title={t('audit.empty')} />
          ) : (
            <Table<Entry>
              className="list-table ops-audit"
              size="small"
              tableLayout="fixed"
              pagination={false}
              rowKey="id"
              dataSource={pages.flatMap(({ items }) => items)}
              columns={[
                {
                  title: t('audit.when'),
                  width: 150,
                  className: 'lz-numeric',
                  render: (_, { at }) => time.dateTime(at),
                },
                {
                  title: t('audit.who'),
                  width: 150,
                  render: (_, { text }) =>
                    text?.who ? <TwoLines note={text.means}>{text.who}</TwoLines> : text?.means,
                },
                {
                  title: t('audit.what'),
                  width: 190,
                  render: (_, { action, text }) => <span title={action}>{text?.action}</span>,
                },
                {
                  title: t('audit.subject'),
                  render: (_, { subject = '', document, text }) =>
                    document ? <a href={hrefOf('instances', subject)}>{titleOf(document.title)}</a> : text?.subject,
                },
                {
                  title: t('audit.detail'),
                  width: '25%',
                  render: (_, { text }) => text && <Facts facts={text.facts} />,
                },
              ]}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Panel>
  );
}
