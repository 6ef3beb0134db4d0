import { SendOutlined } from '@ant-design/icons';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Button } from 'antd';
import { useState } from 'react';
import { DocumentList, TwoLines } from '../instances/list/DocumentList.tsx';
import { useListing } from '../instances/list/useListing.ts';
import { api } from '../shared/api.ts';
import { deferred } from '../shared/deferred.tsx';
import { useNames } from '../shared/directory.ts';
import { hrefOf } from '../shared/navigation.ts';
import { DueTag, Pill, StateTag } from '../shared/tags.tsx';
import { NothingToDo } from './NothingToDo.tsx';
import { useT } from './strings.ts';
import type { TodoRow } from './useBatch.ts';

const BatchDialog = deferred(async () => (await import('./BatchDialog.tsx')).BatchDialog, null);

export function TodoList({ person }: { person: string }) {
  const t = useT();
  const names = useNames();
  const listing = useListing('todo');
  const query = useQuery(
    api.lists.todo.queryOptions({ input: { person, ...listing.input }, placeholderData: keepPreviousData }),
  );
  const [ticked, setTicked] = useState<string[]>([]);
  const [batch, setBatch] = useState<TodoRow[]>();
  const selected = query.data?.items.filter(({ item }) => ticked.includes(item)) ?? [];

  const status = (row: TodoRow) => (
    <div className="lz-row inbox-status">
      {row.statusName}
      {row.person !== person && <Pill tone="warning">{t('proxy', { name: names.person(row.person) })}</Pill>}
      {row.capacity && <Pill tone="info">{t(`capacity.${row.capacity}`)}</Pill>}
      {row.state !== 'running' && <StateTag state={row.state} />}
      {row.due !== undefined && row.state !== 'suspended' && <DueTag due={row.due} />}
    </div>
  );

  return (
    <>
      <DocumentList
        listing={listing}
        query={query}
        rowKey="item"
        hrefOf={({ instance, item }) => hrefOf('inbox', 'todo', instance, item)}
        columns={[
          { title: t('columns.status'), width: 290, render: (_, row) => status(row) },
          {
            title: t('columns.from'),
            width: 180,
            render: (_, { starter, sender = starter }) => (
              <TwoLines note={names.postOf(sender)}>{names.person(sender)}</TwoLines>
            ),
          },
        ]}
        time={{ title: t('columns.arrived'), of: ({ since }) => since }}
        selection={{
          columnWidth: 40,
          selectedRowKeys: ticked,
          onChange: (keys) => setTicked(keys.map(String)),
          getTitleCheckboxProps: () => ({ 'aria-label': t('selectAll') }),
          getCheckboxProps: ({ title }) => ({ 'aria-label': t('select', { title: title ?? '' }) }),
        }}
        filters={
          selected.length > 0 && (
            <Button
              className="inbox-batch-button"
              icon={<SendOutlined aria-hidden />}
              onClick={() => setBatch(selected)}
            >
              {t('batch.button', { count: selected.length })}
            </Button>
          )
        }
        empty={<NothingToDo />}
      />
      {batch && <BatchDialog actor={person} rows={batch} onClose={() => setBatch(undefined)} />}
    </>
  );
}
