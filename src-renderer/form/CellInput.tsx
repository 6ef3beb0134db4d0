import { Checkbox, DatePicker, Input, Radio, Select } from 'antd';
import dayjs from 'dayjs';
import { useState } from 'react';
import type { CellValue, Column } from '../../src-main/core/fields/schema.ts';
import { PeoplePicker } from '../shared/pickers/PeoplePicker.tsx';
import { UnitPicker } from '../shared/pickers/UnitPicker.tsx';
import { useCommon } from '../shared/strings.ts';
import { readDecimal, writeDecimal } from './decimals.ts';
import { useT } from './strings.ts';
import './form.css';

interface Labelling {
  id?: string;
  'aria-label'?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

interface CellInputProps extends Labelling {
  column: Column;
  value: CellValue | undefined;
  onChange(value: CellValue | undefined): void;
  inTable?: boolean;
}

const DAY = 'YYYY-MM-DD';
const TYPED_DAYS = [DAY, 'YYYY-M-D', 'YYYY/M/D', 'YYYY.M.D', 'YYYYMMDD', 'YYYY年M月D日'];

export function CellInput({ column, value, onChange, inTable, ...labelling }: CellInputProps) {
  const t = useT();
  const common = useCommon();
  const shared = { ...labelling, status: labelling['aria-invalid'] ? ('error' as const) : undefined };
  const text = typeof value === 'string' ? value : undefined;
  const list = Array.isArray(value) ? value : [];
  const choosing = {
    ...shared,
    className: 'lz-picker',
    allowClear: true,
    showSearch: true,
    placeholder: t('choose'),
    options: column.options?.map((option) => ({ value: option, label: option })),
  };

  switch (column.type) {
    case 'text':
      return <Input {...shared} value={text} onChange={({ target }) => onChange(target.value)} />;
    case 'longText':
      return (
        <Input.TextArea
          {...shared}
          autoSize={{ minRows: inTable ? 1 : 3, maxRows: 24 }}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'number':
    case 'money':
      return <DecimalInput {...shared} type={column.type} value={value} onChange={onChange} />;
    case 'boolean':
      if (inTable) {
        return <Checkbox {...labelling} checked={value === true} onChange={({ target }) => onChange(target.checked)} />;
      }
      return (
        <Radio.Group
          {...labelling}
          value={value}
          options={[true, false].map((answer) => ({ value: answer, label: common(answer ? 'yes' : 'no') }))}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'date':
      return (
        <DatePicker
          {...shared}
          className="lz-picker"
          format={TYPED_DAYS}
          value={text ? dayjs(text) : null}
          onChange={(day) => onChange(day?.format(DAY))}
        />
      );
    case 'choice':
      return <Select {...choosing} value={text} onChange={(chosen) => onChange(chosen)} />;
    case 'choices':
      return <Select {...choosing} mode="multiple" value={list} onChange={(chosen) => onChange(chosen)} />;
    case 'person':
      return <PeoplePicker {...shared} value={text} onChange={onChange} />;
    case 'people':
      return <PeoplePicker {...shared} multiple value={list} onChange={onChange} />;
    case 'department':
      return <UnitPicker {...shared} value={text} onChange={onChange} />;
    case 'departments':
      return <UnitPicker {...shared} multiple value={list} onChange={onChange} />;
  }
}

type DecimalInputProps = Labelling & Pick<CellInputProps, 'value' | 'onChange'> & { type: 'money' | 'number' };

/** Unlike antd's InputNumber, it neither rounds nor drops what it cannot read. */
function DecimalInput({ type, value, onChange, ...shared }: DecimalInputProps) {
  const [typing, setTyping] = useState<string>();
  return (
    <Input
      {...shared}
      className="form-decimal"
      inputMode="decimal"
      prefix={type === 'money' ? '¥' : undefined}
      value={typing ?? writeDecimal(type, value)}
      onChange={({ target }) => {
        setTyping(target.value);
        onChange(readDecimal(target.value));
      }}
      onBlur={() => setTyping(undefined)}
    />
  );
}
