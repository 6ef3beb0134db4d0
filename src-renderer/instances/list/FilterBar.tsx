import { useQuery } from '@tanstack/react-query';
import { Button, DatePicker, Select } from 'antd';
import dayjs from 'dayjs';
import { type ReactNode, useState } from 'react';
import { useDebouncedCallback } from 'use-debounce';
import { INSTANCE_STATES } from '../../../src-main/core/instance.ts';
import { URGENCIES } from '../../../src-main/core/names.ts';
import { api } from '../../shared/api.ts';
import { SearchBox } from '../../shared/SearchBox.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import type { Listing } from './useListing.ts';

const TYPING_PAUSE_MS = 200;

interface FilterSelectProps<Value> {
  label: string;
  options: { value: Value; label: string }[];
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

export function FilterSelect<Value extends string>({ label, ...select }: FilterSelectProps<Value>) {
  return (
    <Select
      {...select}
      className="list-select"
      aria-label={label}
      placeholder={label}
      allowClear
      showSearch={{ optionFilterProp: 'label' }}
      popupMatchSelectWidth={false}
    />
  );
}

export function StateFilter({ listing }: { listing: Listing }) {
  const t = useT();
  const common = useCommon();
  return (
    <FilterSelect
      label={t('heading.state')}
      options={INSTANCE_STATES.map((value) => ({ value, label: common(`state.${value}`) }))}
      value={listing.filters.state}
      onChange={(state) => listing.filter({ state })}
    />
  );
}

export function FilterBar({ listing, children }: { listing: Listing; children?: ReactNode }) {
  const t = useT();
  const common = useCommon();
  const { filters, filter } = listing;
  const flows = useQuery(api.flows.list.queryOptions()).data ?? [];
  const [typed, setTyped] = useState(filters.search ?? '');
  const search = useDebouncedCallback((text: string) => filter({ search: text.trim() || undefined }), TYPING_PAUSE_MS);
  const dayOf = (day?: string) => (day ? dayjs(day) : null);

  return (
    <search className="list-filters">
      <SearchBox
        className="list-search"
        label={t('list.search')}
        value={typed}
        onChange={(text) => {
          setTyped(text);
          search(text);
        }}
      />
      <FilterSelect
        label={t('heading.flow')}
        options={flows.map(({ key, name }) => ({ value: key, label: name }))}
        value={filters.flow}
        onChange={(flow) => filter({ flow })}
      />
      <FilterSelect
        label={t('heading.urgency')}
        options={URGENCIES.map((value) => ({ value, label: common(`urgency.${value}`) }))}
        value={filters.urgency}
        onChange={(urgency) => filter({ urgency })}
      />
      <DatePicker.RangePicker
        className="list-days"
        allowEmpty
        placeholder={[t('list.from'), t('list.to')]}
        value={[dayOf(filters.firstDay), dayOf(filters.lastDay)]}
        onChange={(_, [first, last]) => filter({ firstDay: first || undefined, lastDay: last || undefined })}
      />
      {children}
      {listing.isFiltered && (
        <Button
          type="link"
          size="small"
          onClick={() => {
            setTyped('');
            listing.clear();
          }}
        >
          {t('list.clear')}
        </Button>
      )}
    </search>
  );
}
