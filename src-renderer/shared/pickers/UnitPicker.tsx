import { Select } from 'antd';
import { useMemo, useState } from 'react';
import type { UnitKind } from '../../../src-main/core/directory/schema.ts';
import { useDirectory, useNames } from '../directory.ts';
import { useCommon } from '../strings.ts';
import { normalise } from './matching.ts';
import type { PickerProps } from './props.ts';
import { lineOf } from './rows.ts';
import { useMatcher } from './useMatcher.ts';

type UnitPickerProps = PickerProps & {
  /** Only these kinds can be chosen; the units above them are shown for their place. */
  kinds?: readonly UnitKind[];
  except?: readonly string[];
};

export function UnitPicker({ kinds, except, multiple, value, onChange, ...selectProps }: UnitPickerProps) {
  const common = useCommon();
  const directory = useDirectory();
  const names = useNames();
  const [opened, setOpened] = useState(false);
  const [search, setSearch] = useState('');
  const matches = useMatcher('units', opened);

  const options = useMemo(() => {
    if (!opened) return [];
    const typed = normalise(search);
    const offered = new Set(
      directory.units.filter(
        ({ id, kind, name }) => (kinds?.includes(kind) ?? true) && !except?.includes(id) && matches(name, typed),
      ),
    );
    const shown = new Set([...offered].flatMap(({ id }) => lineOf(directory, id)));
    return [...shown].map((unit) => ({
      value: unit.id,
      label: unit.name,
      kind: unit.kind,
      depth: lineOf(directory, unit.parent).length,
      disabled: !offered.has(unit),
    }));
  }, [opened, directory, kinds, except, search, matches]);

  return (
    <Select<string | string[] | undefined, (typeof options)[number]>
      className="lz-picker"
      placeholder={common('picker.units')}
      allowClear
      {...selectProps}
      mode={multiple ? 'multiple' : undefined}
      value={value ?? undefined}
      onChange={(next) => {
        setSearch('');
        if (multiple) onChange?.(next as string[]);
        else onChange?.(next as string | undefined);
      }}
      options={options}
      optionRender={({ data }) => (
        <div className="lz-pick" style={{ paddingLeft: data.depth * 14 }}>
          <span>{data.label}</span> <small>{common(`unitKind.${data.kind}`)}</small>
        </div>
      )}
      labelRender={(option) => names.unit(String(option.value))}
      showSearch={{ filterOption: false, searchValue: search, onSearch: setSearch }}
      onOpenChange={(open) => (open ? setOpened(true) : setSearch(''))}
      notFoundContent={<span className="lz-faint">{common('picker.noUnit')}</span>}
      classNames={{ popup: { root: 'lz-picker-popup' } }}
    />
  );
}
