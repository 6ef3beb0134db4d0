import { Collapse } from 'antd';
import { useState } from 'react';
import { COLUMN_TYPES, type Column, type Field, type Row } from '../../../src-main/core/fields/schema.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { LineItems } from '../../form/LineItems.tsx';
import { AddMenu, OrderButtons, RemoveButton } from '../controls/buttons.tsx';
import { KeySetting } from '../controls/KeySetting.tsx';
import { Section, Setting } from '../controls/Setting.tsx';
import { renameField, updateField, withColumns } from '../edits/fields.ts';
import { freeKey, moved, patched, replaced, unlessEmpty } from '../edits/values.ts';
import { useEdit } from '../properties/useEdit.ts';
import { useT } from '../strings.ts';
import { Identity, Value } from './Definition.tsx';

export function Columns({ table }: { table: Field }) {
  const t = useT();
  const edit = useEdit();
  const [open, setOpen] = useState<string>();
  const { columns = [] } = table;
  const set = (next: Column[]) => edit((flow) => updateField(flow, withColumns(table, next)));
  const update = (column: Field) => set(replaced(columns, column as Column));
  const rows = Array.isArray(table.default) ? (table.default as Row[]) : [];

  function add(type: Column['type']) {
    const key = freeKey('column', columns);
    set([...columns, { key, label: t(`type.${type}`), type }]);
    setOpen(key);
  }
  function rename(old: string, key: string) {
    edit((flow) => renameField(flow, { table: table.key, key: old }, key));
    setOpen(key);
  }

  const items = columns.map((column, index) => ({
    key: column.key,
    label: (
      <>
        {nameOf(column)} <span className="lz-faint">{t(`type.${column.type}`)}</span>
      </>
    ),
    extra: (
      <>
        <OrderButtons
          name={nameOf(column)}
          index={index}
          count={columns.length}
          onMove={(to) => set(moved(columns, index, to))}
        />
        <RemoveButton name={nameOf(column)} onClick={() => set(columns.toSpliced(index, 1))} />
      </>
    ),
    children: (
      <fieldset className="column-settings" aria-label={t('columnNamed', { number: index + 1 })}>
        <Identity field={column} table={table} onChange={update}>
          <KeySetting value={column.key} taken={columns} onRename={(key) => rename(column.key, key)} />
        </Identity>
        <Value field={column} table={table} onChange={update} />
      </fieldset>
    ),
  }));

  return (
    <Section title={t('setting.columns')}>
      <div className="setting">
        {items.length > 0 && (
          <Collapse
            className="columns"
            size="small"
            collapsible="header"
            destroyOnHidden
            items={items}
            activeKey={open ?? []}
            onChange={(keys) => setOpen(keys.at(-1))}
          />
        )}
        <AddMenu options={COLUMN_TYPES.map((value) => ({ value, label: t(`type.${value}`) }))} onAdd={add}>
          {t('add.column')}
        </AddMenu>
      </div>
      {columns.length > 0 && !table.formula && (
        <Setting label={t('defaultRows')} group>
          <LineItems
            field={table}
            rows={rows}
            onChange={(next) => edit((flow) => updateField(flow, patched(table, { default: unlessEmpty(next) })))}
          />
        </Setting>
      )}
    </Section>
  );
}
