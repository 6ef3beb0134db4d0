import { Select } from 'antd';
import { useMemo, useState } from 'react';
import { useDirectory, useNames } from '../directory.ts';
import { useCommon } from '../strings.ts';
import { normalise } from './matching.ts';
import type { PickerProps } from './props.ts';
import { findPeople, groupByUnit, type PickerRow } from './rows.ts';
import { TurnOrder } from './TurnOrder.tsx';
import { useMatcher } from './useMatcher.ts';

type PeoplePickerProps = PickerProps & {
  /** Offers only these people. */
  among?: readonly string[];
  except?: readonly string[];
  /** Offers only people cleared for it. Inactive people are never offered. */
  secrecy?: number;
  /** The order of choosing matters: it is shown, and can be changed. */
  ordered?: boolean;
};

interface Option {
  value: string;
  label: string;
  row: PickerRow;
  disabled: boolean;
}

/** A heading's option value. No person's id can begin with it, since ids are text. */
const HEADING = '\0';
const SHOWN_TAGS = 12;

export function PeoplePicker({ among, except, secrecy = 0, ordered, ...props }: PeoplePickerProps) {
  const { multiple, value, onChange, ...selectProps } = props;
  const common = useCommon();
  const directory = useDirectory();
  const names = useNames();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState('');
  const matches = useMatcher('people', opened);

  // A table of line items may hold thousands of pickers, so none lists anyone until it is opened.
  const options = useMemo((): Option[] => {
    if (!opened) return [];
    const allowed = among && new Set(among);
    const barred = new Set(except);
    const offered = directory.people.filter(
      ({ id }) => directory.eligible(id, secrecy) && !barred.has(id) && (allowed?.has(id) ?? true),
    );
    return groupByUnit(directory, findPeople(directory, offered, search, matches)).map((row) =>
      row.person
        ? { value: row.person.id, label: row.person.name, row, disabled: false }
        : {
            value: HEADING + (row.unit?.id ?? ''),
            label: row.unit?.name ?? common('picker.unplaced'),
            row,
            disabled: !multiple || (search !== '' && !matches(row.unit?.name ?? '', normalise(search))),
          },
    );
  }, [opened, directory, among, except, secrecy, search, matches, multiple, common]);

  const chosen = new Set(multiple ? value : []);

  function change(next: string | string[] | undefined) {
    setSearch('');
    if (!multiple) return onChange?.(next as string | undefined);
    const ids = next as string[];
    const heading = options.find((option) => option.value === ids.at(-1))?.row;
    if (!heading || heading.person) return onChange?.(ids);
    const members = new Set(heading.members);
    onChange?.([...(members.isSubsetOf(chosen) ? chosen.difference(members) : chosen.union(members))]);
  }

  function renderRow({ row, label, disabled }: Option) {
    const wholeUnit = (members: string[]) =>
      members.every((id) => chosen.has(id))
        ? common('picker.clearAll')
        : common('picker.selectAll', { count: members.length });
    return (
      <div className={row.person ? 'lz-pick' : 'lz-pick lz-pick-unit'} style={{ paddingLeft: row.depth * 12 }}>
        <span>{label}</span>{' '}
        <small>{row.person ? row.person.posts[0]?.title : !disabled && wholeUnit(row.members)}</small>
      </div>
    );
  }

  return (
    <>
      <Select<string | string[] | undefined, Option>
        className="lz-picker"
        placeholder={common('picker.people')}
        allowClear
        {...selectProps}
        mode={multiple ? 'multiple' : undefined}
        value={value ?? undefined}
        onChange={change}
        options={options}
        optionRender={({ data }) => renderRow(data)}
        labelRender={(option) => names.person(String(option.value))}
        showSearch={{ filterOption: false, searchValue: search, onSearch: setSearch }}
        onOpenChange={(open) => (open ? setOpened(true) : setSearch(''))}
        maxTagCount={SHOWN_TAGS}
        maxTagPlaceholder={(omitted) => common('picker.more', { count: omitted.length })}
        notFoundContent={<span className="lz-faint">{common('picker.nobody')}</span>}
        classNames={{ popup: { root: 'lz-picker-popup' } }}
      />
      {multiple && ordered && value && value.length > 1 && <TurnOrder people={value} onChange={onChange} />}
    </>
  );
}
