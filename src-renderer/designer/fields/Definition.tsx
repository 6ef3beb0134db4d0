import { Input, Select } from 'antd';
import type { ReactNode } from 'react';
import {
  type CellValue,
  COLUMN_TYPES,
  type Column,
  FIELD_TYPES,
  type Field,
} from '../../../src-main/core/fields/schema.ts';
import { isEmpty } from '../../../src-main/core/fields/values.ts';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { AddButton, RemoveButton } from '../controls/buttons.tsx';
import { Expression, ExpressionSetting } from '../controls/Expression.tsx';
import { CheckSetting, ChoiceSetting, TextSetting } from '../controls/plain.tsx';
import { type Bound, Setting, useBind } from '../controls/Setting.tsx';
import { withType } from '../edits/fields.ts';
import { patched, unlessEmpty } from '../edits/values.ts';
import { useT } from '../strings.ts';

interface DefinitionProps {
  field: Field;
  onChange(field: Field): void;
  /** The table that it is a column of. */
  table?: Field;
}

/** What a field and a table's column are called and hold. `children` is the control for its key. */
export function Identity({ field, onChange, table, children }: DefinitionProps & { children: ReactNode }) {
  const t = useT();
  const bind = useBind(field, onChange);
  const options = bind('options');
  return (
    <>
      <TextSetting {...bind('label')} placeholder={field.key} />
      <div className="setting-pair">
        <ChoiceSetting
          {...bind('type')}
          options={(table ? COLUMN_TYPES : FIELD_TYPES).map((value) => ({ value, label: t(`type.${value}`) }))}
          onChange={(type = field.type) => onChange(withType(field, type))}
        />
        {children}
      </div>
      {(field.type.startsWith('choice') || field.options) && (
        <Setting {...options}>
          <Select<string[]>
            mode="tags"
            aria-label={options.label}
            placeholder={t('hints.options')}
            tokenSeparators={['\n', '\r\n']}
            notFoundContent={null}
            suffixIcon={null}
            value={field.options ?? []}
            onChange={(chosen) => options.onChange(unlessEmpty(chosen))}
          />
        </Setting>
      )}
      <TextSetting {...bind('hint')} />
      <CheckSetting {...bind('required')} />
    </>
  );
}

function Checks({ value = [], onChange, table, ...words }: Bound<NonNullable<Field['rules']>> & { table?: Field }) {
  const t = useT();
  return (
    <Setting {...words} group>
      {value.map((rule, index) => {
        const set = (changes: Partial<typeof rule>) => onChange(value.with(index, { ...rule, ...changes }));
        return (
          <div key={index} className="rule setting-row">
            <div className="setting-stack">
              <Expression
                label={t('setting.check')}
                placeholder={t('setting.check')}
                table={table}
                value={rule.check}
                onChange={(check = '') => set({ check })}
              />
              <Input
                aria-label={t('setting.message')}
                placeholder={t('setting.message')}
                maxLength={LIMITS.title}
                value={rule.message}
                onChange={({ target }) => set({ message: target.value })}
              />
            </div>
            <RemoveButton
              name={rule.message || words.label}
              onClick={() => onChange(unlessEmpty(value.toSpliced(index, 1)))}
            />
          </div>
        );
      })}
      <AddButton onClick={() => onChange([...value, { check: '', message: '' }])}>{t('add.check')}</AddButton>
    </Setting>
  );
}

/** Where the value of a field or column comes from, and what it must satisfy. */
export function Value({ field, onChange, table }: DefinitionProps) {
  const t = useT();
  const bind = useBind(field, onChange);
  const initial = bind('default');
  const example = table ? 'hints.columnFormula' : 'hints.formula';
  return (
    <>
      {field.type !== 'table' && (!field.formula || field.default !== undefined) && (
        <Setting {...initial}>
          <div className="setting-row">
            <div className="setting-stack">
              <CellInput
                aria-label={initial.label}
                column={field as Column}
                value={field.default as CellValue}
                onChange={(value) => initial.onChange(isEmpty(value) ? undefined : (value ?? undefined))}
              />
            </div>
            {field.default !== undefined && (
              <RemoveButton name={initial.label} onClick={() => initial.onChange(undefined)} />
            )}
          </div>
        </Setting>
      )}
      <ExpressionSetting
        {...bind('formula')}
        table={table}
        placeholder={t(example)}
        onChange={(formula) => onChange(patched(field, { formula, default: undefined }))}
      />
      <Checks {...bind('rules')} table={table} />
    </>
  );
}
