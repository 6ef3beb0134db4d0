import { LockOutlined, SearchOutlined } from '@ant-design/icons';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { DatePicker, Table } from 'antd';
import { useState } from 'react';
import { useDebounce } from 'use-debounce';
import { ACTIONS } from '../../src-main/core/command.ts';
import { TwoLines } from '../instances/list/DocumentList.tsx';
import { useTitle } from '../instances/useTitle.ts';
import { api, BY_CURSOR, type Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { LoadMore } from '../shared/LoadMore.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { Panel } from '../shared/Page.tsx';
import { SearchBox } from '../shared/SearchBox.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { useTime } from '../shared/time.ts';
import { zh } from './locales/zh.ts';
import { HolderSelect } from './repair/HolderSelect.tsx';
import { useT } from './strings.ts';

type Entry = Outputs['operations']['audit']['items'][number];

const TYPING_PAUSE_MS = 200;
const LONGEST_DETAIL = 300;

const isCredential = (kind: string): kind is keyof typeof zh.credential => Object.hasOwn(zh.credential, kind);
const isNamed = (key: string): key is keyof typeof zh.audited => Object.hasOwn(zh.audited, key);

function detailOf({ detail, action }: Entry): string {
  if (typeof detail === 'object' && detail !== null && 'reason' in detail) return `${detail.reason}`;
  return detail === undefined || action.startsWith('command.') ? '' : JSON.stringify(detail).slice(0, LONGEST_DETAIL);
}

export function Audit() {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const titleOf = useTitle();
  const [typed, setTyped] = useState('');
  const [search] = useDebounce(typed, TYPING_PAUSE_MS);
  const [actor, setActor] = useState<string>();
  const [period, setPeriod] = useState<{ from?: number; to?: number }>({});
  const query = useInfiniteQuery(
    api.operations.audit.infiniteOptions({
      input: (cursor) => ({ cursor, search, actor, ...period }),
      placeholderData: keepPreviousData,
      ...BY_CURSOR,
    }),
  );

  function deedOf({ action }: Entry) {
    const command = ACTIONS.find((one) => action === `command.${one}`);
    const key = action.replace('.', '_');
    if (!command && !isNamed(key)) return action;
    return <span title={action}>{command ? common(`action.${command}`) : isNamed(key) && t(`audited.${key}`)}</span>;
  }

  /** A credential is `KIND`, `KIND:NAME` or `token:NAME:ID`. */
  function meansOf({ actor, credential }: Entry) {
    if (!credential) return actor ? undefined : t('credential.system');
    const [kind = '', ...rest] = credential.split(':');
    if (!isCredential(kind)) return credential;
    const name = kind === 'token' ? rest.slice(0, -1).join(':') : names.person(rest.join(':'));
    return <span title={credential}>{t(`credential.${kind}`, { name })}</span>;
  }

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
                  render: (_, row) =>
                    row.actor ? <TwoLines note={meansOf(row)}>{names.person(row.actor)}</TwoLines> : meansOf(row),
                },
                { title: t('audit.what'), width: 190, render: (_, row) => deedOf(row) },
                {
                  title: t('audit.subject'),
                  render: (_, { subject = '', document }) =>
                    document ? (
                      <a href={hrefOf('instances', subject)}>{titleOf(document.title)}</a>
                    ) : (
                      names.person(subject)
                    ),
                },
                { title: t('audit.detail'), className: 'lz-soft', render: (_, row) => detailOf(row) },
              ]}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Panel>
  );
}
