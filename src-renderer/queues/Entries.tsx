import { CheckOutlined } from '@ant-design/icons';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Button, Segmented, Table } from 'antd';
import { memo, useState } from 'react';
import { api, BY_CURSOR } from '../shared/api.ts';
import { LoadMore } from '../shared/LoadMore.tsx';
import { Panel } from '../shared/Page.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { Pill } from '../shared/tags.tsx';
import { Causes } from './Causes.tsx';
import { EditCommand } from './EditCommand.tsx';
import { type Entry, EntryDetails, useEntryColumns } from './entry.tsx';
import { figure } from './figures.ts';
import { type Filter, useHandling } from './handling.tsx';
import { useT } from './strings.ts';

const QUEUES = ['waiting', 'error', 'dead', 'refused'] as const;
const MOST_PRESSING = ['dead', 'refused', 'error'] as const;
const PAGE = 20;

/** It takes depths and not the statistics, so that its table is not drawn again with each of their pushes. */
export const Entries = memo(function Entries(failed: { error: number; dead: number; refused: number }) {
  const t = useT();
  const common = useCommon();
  const depths = { waiting: 0, ...failed };
  const [queue, setQueue] = useState<(typeof QUEUES)[number]>(
    MOST_PRESSING.find((one) => depths[one] > 0) ?? 'waiting',
  );
  const [wanted, setWanted] = useState<string>();
  const [selected, setSelected] = useState<Entry['id'][]>([]);
  const [editing, setEditing] = useState<Entry>();
  const hasCauses = queue === 'error' || queue === 'dead';
  const { data: causes = [] } = useQuery(api.queues.causes.queryOptions({ input: { queue }, enabled: hasCauses }));
  // A cause that has emptied stays chosen: the buttons must never widen to the whole queue under the pointer.
  const ofCause =
    wanted === undefined ? undefined : (causes.find(({ cause }) => cause === wanted) ?? { cause: wanted, count: 0 });
  const filter: Filter = { queue, cause: wanted };
  const pages = useInfiniteQuery(
    api.queues.list.infiniteOptions({
      input: (cursor: string | undefined) => ({ ...filter, cursor, limit: PAGE }),
      ...BY_CURSOR,
    }),
  );
  const entries = pages.data?.pages.flatMap(({ items }) => items) ?? [];
  const chosen = entries.filter(({ id }) => selected.includes(id));
  const { buttons, bar } = useHandling(() => setSelected([]));
  const buttonsFor = (some: Entry[], type: 'link' | 'default') =>
    buttons(
      { ids: some.map(({ id }) => id) },
      type,
      some.some(({ canRetry }) => canRetry),
    );
  const columns = useEntryColumns(queue);
  const count = ofCause?.count ?? depths[queue];
  const shownCauses = ofCause?.count === 0 ? [...causes, ofCause] : causes;

  const tabs = (
    <span className="lz-row">
      {chosen.length > 0 ? buttonsFor(chosen, 'default') : count > 0 && buttons({ filter, count }, 'default')}
      <Segmented
        size="small"
        aria-label={t('entries')}
        options={QUEUES.map((value) => ({
          value,
          label: (
            <>
              {t(`queue.${value}`)}{' '}
              {depths[value] > 0 && (
                <Pill tone={value === 'error' ? 'warning' : 'danger'}>{figure(depths[value])}</Pill>
              )}
            </>
          ),
        }))}
        value={queue}
        onChange={(next) => {
          setQueue(next);
          setWanted(undefined);
        }}
      />
    </span>
  );
  const rowActions = (entry: Entry) => (
    <span className="entry-actions">
      {buttonsFor([entry], 'link')}
      {entry.canEdit && (
        <Button type="link" size="small" onClick={() => setEditing(entry)}>
          {common('edit')}
        </Button>
      )}
    </span>
  );
  return (
    <Panel className="entries" title={t('entries')} extra={tabs} flush>
      {bar}
      {hasCauses && shownCauses.length > 0 && <Causes causes={shownCauses} chosen={wanted} onChoose={setWanted} />}
      <Loaded query={pages}>
        {() =>
          entries.length === 0 ? (
            <EmptyState
              icon={<CheckOutlined />}
              title={t(ofCause ? 'empty.cause' : `empty.${queue}`)}
              hint={t(`about.${queue}`)}
            />
          ) : (
            <Table<Entry>
              size="small"
              rowKey="id"
              pagination={false}
              dataSource={entries}
              columns={[...columns, { title: t('entry.actions'), width: 196, render: (_, row) => rowActions(row) }]}
              rowSelection={{ selectedRowKeys: selected, onChange: (_, rows) => setSelected(rows.map(({ id }) => id)) }}
              expandable={{
                columnTitle: <span className="lz-unseen">{t('entry.content')}</span>,
                expandedRowRender: (entry) => <EntryDetails entry={entry} />,
              }}
            />
          )
        }
      </Loaded>
      <LoadMore query={pages} />
      {editing && <EditCommand entry={editing} onClose={() => setEditing(undefined)} />}
    </Panel>
  );
});
