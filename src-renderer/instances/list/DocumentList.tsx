import { SearchOutlined } from '@ant-design/icons';
import type { UseQueryResult } from '@tanstack/react-query';
import { Table, type TableColumnsType, type TableProps } from 'antd';
import type { ReactNode } from 'react';
import type { Outputs } from '../../shared/api.ts';
import { Panel } from '../../shared/Page.tsx';
import { EmptyState, Loaded } from '../../shared/states.tsx';
import { SecrecyTag, UrgencyTag } from '../../shared/tags.tsx';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { useTitle } from '../useTitle.ts';
import { FilterBar } from './FilterBar.tsx';
import type { Listing } from './useListing.ts';
import './list.css';
import { Pager } from './Pager.tsx';

export type Summary = Outputs['instances']['list']['items'][number];

interface DocumentListProps<Row> {
  listing: Listing;
  query: UseQueryResult<{ items: Row[]; next: string | null }, unknown>;
  rowKey: keyof Row;
  /** The document's page, where it can be opened. */
  hrefOf(row: Row): string | undefined;
  /** Between the title and the time. */
  columns: TableColumnsType<Row>;
  time: { title: string; of(row: Row): number };
  isUnread?(row: Row): boolean;
  /** More to say under the title. */
  noteOf?(row: Row): string | undefined;
  selection?: TableProps<Row>['rowSelection'];
  filters?: ReactNode;
  empty: ReactNode;
}

export function DocumentList<Row extends Summary>(props: DocumentListProps<Row>) {
  const { listing, query, hrefOf, isUnread, noteOf } = props;
  const t = useT();
  const time = useTime();

  const columns: TableColumnsType<Row> = [
    {
      title: t('heading.title'),
      render: (_, row) => <DocumentTitle row={row} href={hrefOf(row)} note={noteOf?.(row)} unread={isUnread?.(row)} />,
    },
    ...props.columns,
    {
      title: props.time.title,
      width: 140,
      align: 'right',
      render: (_, row) => (
        <span className="lz-numeric lz-faint" title={time.dateTime(props.time.of(row))}>
          {time.brief(props.time.of(row))}
        </span>
      ),
    },
  ];

  const openRow = (row: Row) => ({
    onClick({ target }: { target: EventTarget }) {
      const href = hrefOf(row);
      if (href && !(target as Element).closest('a, button, .ant-table-selection-column')) location.hash = href;
    },
  });

  return (
    <Panel flush>
      <FilterBar listing={listing}>{props.filters}</FilterBar>
      <Loaded query={query}>
        {({ items, next }) => (
          <>
            {items.length > 0 ? (
              <Table<Row>
                className="list-table"
                size="small"
                tableLayout="fixed"
                pagination={false}
                rowKey={props.rowKey}
                rowSelection={props.selection}
                columns={columns}
                dataSource={items}
                onRow={openRow}
              />
            ) : listing.isFiltered || listing.page > 1 ? (
              <EmptyState icon={<SearchOutlined />} title={t('list.noMatch')} />
            ) : (
              props.empty
            )}
            <Pager listing={listing} next={next} isStale={query.isPlaceholderData} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

interface DocumentTitleProps {
  row: Pick<Summary, 'title' | 'urgency' | 'secrecy' | 'flowName' | 'documentNumber'>;
  href: string | undefined;
  note?: string;
  unread?: boolean;
}

export function DocumentTitle({ row, href, note, unread }: DocumentTitleProps) {
  const title = useTitle();
  return (
    <>
      <div className="list-title" data-unread={unread || undefined}>
        <a href={href} title={row.title ?? undefined}>
          {title(row.title)}
        </a>
        <UrgencyTag urgency={row.urgency} />
        <SecrecyTag secrecy={row.secrecy} />
      </div>
      <div className="list-note" title={note}>
        {[row.flowName, row.documentNumber, note].filter(Boolean).join(' · ')}
      </div>
    </>
  );
}

export function TwoLines({ note, children }: { note?: ReactNode; children: ReactNode }) {
  return (
    <>
      <div className="list-line">{children}</div>
      {note && <div className="list-note">{note}</div>}
    </>
  );
}
