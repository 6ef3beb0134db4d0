import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Input, InputNumber } from 'antd';
import { useState } from 'react';
import { useDebounce } from 'use-debounce';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../src-main/core/limits.ts';
import { DocumentList } from '../instances/list/DocumentList.tsx';
import { FilterSelect, StateFilter } from '../instances/list/FilterBar.tsx';
import { useListing } from '../instances/list/useListing.ts';
import { useFlow } from '../instances/useFlow.ts';
import { useTitle } from '../instances/useTitle.ts';
import { api, client, type Outputs } from '../shared/api.ts';
import { useNames } from '../shared/directory.ts';
import { ExportButton } from '../shared/ExportButton.tsx';
import { hrefOf } from '../shared/navigation.ts';
import { EmptyState } from '../shared/states.tsx';
import { StateTag } from '../shared/tags.tsx';
import { Places } from './Places.tsx';
import type { RepairProps } from './repair/commands.ts';
import { HolderSelect } from './repair/HolderSelect.tsx';
import { RepairDialog } from './repair/RepairDialog.tsx';
import { RepairMenu } from './repair/RepairMenu.tsx';
import { useT } from './strings.ts';

type Found = Outputs['operations']['search']['items'][number];

const TYPING_PAUSE_MS = 250;

export function Search() {
  const t = useT();
  const names = useNames();
  const titleOf = useTitle();
  const listing = useListing('operations');
  const { filters, filter } = listing;
  const [selected, setSelected] = useState<Found[]>([]);
  const [repair, setRepair] = useState<RepairProps>();
  const current = useQuery(api.flows.list.queryOptions()).data?.find(({ key }) => key === filters.flow);
  const flow = useFlow(current && { flow: current.key, version: current.version }).data;
  const [value] = useDebounce(filters.value?.trim() || undefined, TYPING_PAUSE_MS);
  // A status or a field means something only within the chosen flow.
  const status = flow?.status(filters.status ?? '')?.key;
  const field = flow?.definitions.get(filters.field ?? '')?.key;
  const input = { ...listing.input, value, status, field };
  const query = useQuery(api.operations.search.queryOptions({ input, placeholderData: keepPreviousData }));
  const { cursor: _, limit: __, ...search } = input;
  const optionsOf = (parts: readonly Parameters<typeof nameOf>[0][]) =>
    parts.map((part) => ({ value: part.key, label: nameOf(part) }));

  return (
    <>
      <DocumentList<Found>
        listing={listing}
        query={query}
        rowKey="instance"
        hrefOf={({ instance }) => hrefOf('instances', instance)}
        selection={{
          selectedRowKeys: selected.map(({ instance }) => instance),
          preserveSelectedRowKeys: true,
          onChange: (_, rows) => setSelected(rows),
          getCheckboxProps: ({ title }) => ({ 'aria-label': t('choose', { title: titleOf(title) }) }),
        }}
        columns={[
          { title: t('search.state'), width: 110, render: (_, { state }) => <StateTag state={state} /> },
          { title: t('search.where'), width: 240, render: (_, { places }) => <Places places={places} /> },
          { title: t('search.starter'), width: 120, render: (_, { starter }) => names.person(starter) },
        ]}
        time={{ title: t('search.started'), of: ({ startedAt }) => startedAt }}
        empty={<EmptyState title={t('search.empty')} />}
        filters={
          <>
            <StateFilter listing={listing} />
            {(['holder', 'starter'] as const).map((role) => (
              <HolderSelect
                key={role}
                className="list-select"
                label={t(`search.${role}`)}
                value={filters[role]}
                onChange={(person) => filter({ [role]: person })}
              />
            ))}
            <InputNumber
              className="ops-age"
              aria-label={t('search.age')}
              placeholder={t('search.age')}
              controls={false}
              min={1}
              max={9_999}
              precision={0}
              value={filters.age}
              onChange={(age) => filter({ age: age ?? undefined })}
            />
            {flow && (
              <>
                <FilterSelect
                  label={t('status')}
                  options={optionsOf(flow.file.statuses)}
                  value={status}
                  onChange={(key) => filter({ status: key })}
                />
                <FilterSelect
                  label={t('search.field')}
                  options={optionsOf(flow.fields)}
                  value={field}
                  onChange={(key) => filter({ field: key })}
                />
              </>
            )}
            <Input
              className="ops-value"
              aria-label={t('search.value')}
              placeholder={t('search.value')}
              maxLength={LIMITS.name}
              value={filters.value}
              onChange={({ target }) => filter({ value: target.value || undefined })}
            />
            <span className="ops-end ops-tools">
              {selected.length > 0 && <span className="lz-soft">{t('chosen', { count: selected.length })}</span>}
              <RepairMenu
                targets={selected.map(({ instance, flow, version }) => ({ instance, flow, version }))}
                holders={[...new Set(selected.flatMap(({ places }) => places.flatMap(({ holders }) => holders)))]}
                onChoose={setRepair}
              />
              <ExportButton
                name={t('search.fileName')}
                sheet={(wanted) => client.operations.export({ ...search, ...wanted })}
              />
            </span>
          </>
        }
      />
      {repair && (
        <RepairDialog
          {...repair}
          onClose={() => {
            setRepair(undefined);
            setSelected([]);
          }}
        />
      )}
    </>
  );
}
