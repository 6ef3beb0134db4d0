import { CheckOutlined } from '@ant-design/icons';
import { useInfiniteQuery, useMutation } from '@tanstack/react-query';
import { App, Button, Segmented, Table } from 'antd';
import { useState } from 'react';
import { api, BY_CURSOR, client } from '../shared/api.ts';
import { useShowError } from '../shared/errors.tsx';
import { Panel } from '../shared/Page.tsx';
import { EmptyState, Loaded } from '../shared/states.tsx';
import { useCommon } from '../shared/strings.ts';
import { type Entry, EntryDetails, useEntryColumns } from './entry.tsx';
import type { Statistics } from './figures.ts';
import { useT } from './strings.ts';

const QUEUES = ['waiting', 'error', 'dead', 'refused'] as const;

/** Retries or discards entries, and says how many the engine left as they were. */
function useHandling(onDone: () => void) {
  const t = useT();
  const common = useCommon();
  const { message, modal } = App.useApp();
  const { mutate, isPending } = useMutation({
    mutationFn: ({ action, ids }: { action: 'retry' | 'discard'; ids: Entry['id'][] }) =>
      client.queues[action]({ ids }),
    onSuccess({ count }, { action, ids }) {
      onDone();
      if (count > 0) void message.success({ key: action, content: t(`${action}.done`, { count }) });
      if (count < ids.length) void message.warning(t(`${action}.kept`, { count: ids.length - count }), 8);
    },
    onError: useShowError(),
  });
  return (entries: Entry[], type: 'link' | 'default') => {
    const ids = entries.map(({ id }) => id);
    const discard = () =>
      modal.confirm({
        title: t('discard.title', { count: ids.length }),
        content: t('discard.hint'),
        okText: t('discard.button'),
        okButtonProps: { danger: true },
        cancelText: common('cancel'),
        onOk: () => mutate({ action: 'discard', ids }),
      });
    return (
      <span className="entry-actions">
        <Button
          type={type}
          size="small"
          disabled={isPending || !entries.some(({ canRetry }) => canRetry)}
          onClick={() => mutate({ action: 'retry', ids })}
        >
          {t('retry.button')}
        </Button>
        <Button type={type} size="small" danger disabled={isPending} onClick={discard}>
          {t('discard.button')}
        </Button>
      </span>
    );
  };
}

export function Entries({ statistics: { errorQueues, dead, refused } }: { statistics: Statistics }) {
  const t = useT();
  const common = useCommon();
  const depths = {
    waiting: 0,
    error: errorQueues.reduce((sum, { depth }) => sum + depth, 0),
    dead: dead.depth,
    refused: refused.depth,
  };
  const [queue, setQueue] = useState(QUEUES.findLast((one) => depths[one] > 0) ?? 'waiting');
  const [selected, setSelected] = useState<Entry['id'][]>([]);
  const pages = useInfiniteQuery(
    api.queues.list.infiniteOptions({ input: (cursor: string | undefined) => ({ queue, cursor }), ...BY_CURSOR }),
  );
  const entries = pages.data?.pages.flatMap(({ items }) => items) ?? [];
  const chosen = entries.filter(({ id }) => selected.includes(id));
  const actionsFor = useHandling(() => setSelected([]));
  const columns = useEntryColumns();

  const tabs = (
    <span className="lz-row">
      {chosen.length > 0 && actionsFor(chosen, 'default')}
      <Segmented
        size="small"
        aria-label={t('entries')}
        options={QUEUES.map((value) => ({ value, label: `${t(`queue.${value}`)} ${depths[value] || ''}`.trim() }))}
        value={queue}
        onChange={setQueue}
      />
    </span>
  );
  return (
    <Panel className="entries" title={t('entries')} extra={tabs} flush>
      <Loaded query={pages}>
        {() =>
          entries.length === 0 ? (
            <EmptyState icon={<CheckOutlined />} title={t(`empty.${queue}`)} hint={t(`about.${queue}`)} />
          ) : (
            <Table<Entry>
              size="small"
              rowKey="id"
              pagination={false}
              dataSource={entries}
              columns={[
                ...columns,
                { title: t('entry.actions'), width: 140, render: (_, entry) => actionsFor([entry], 'link') },
              ]}
              rowSelection={{ selectedRowKeys: selected, onChange: (_, rows) => setSelected(rows.map(({ id }) => id)) }}
              expandable={{
                columnTitle: <span className="lz-unseen">{t('entry.content')}</span>,
                expandedRowRender: (entry) => <EntryDetails entry={entry} />,
              }}
            />
          )
        }
      </Loaded>
      {pages.hasNextPage && (
        <Button block type="text" loading={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          {common('loadMore')}
        </Button>
      )}
    </Panel>
  );
}
