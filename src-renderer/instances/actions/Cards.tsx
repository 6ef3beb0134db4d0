import { Radio, Select } from 'antd';
import { Labelled } from './Labelled.tsx';

interface CardsProps {
  label: string;
  options: { value: string; label: string; hint?: string; against?: boolean; disabled?: boolean }[];
  value: string | undefined;
  onChange(value: string): void;
}

const MOST_CARDS = 8;

/** One of a few things, each with its hint; a list that can be searched where there are many. */
export function Cards({ label, options, value, onChange }: CardsProps) {
  if (options.length > MOST_CARDS) {
    return (
      <Labelled label={label} hint={options.find((option) => option.value === value)?.hint}>
        <Select
          className="lz-picker"
          aria-label={label}
          showSearch={{ optionFilterProp: 'label' }}
          options={options.map((option) => ({
            value: option.value,
            label: option.label,
            title: option.hint,
            disabled: option.disabled,
          }))}
          value={value}
          onChange={onChange}
        />
      </Labelled>
    );
  }
  return (
    <Labelled label={label}>
      <Radio.Group
        className="action-cards"
        aria-label={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {options.map((option) => (
          <Radio
            key={option.value}
            disabled={option.disabled}
            value={option.value}
            aria-label={option.label}
            aria-description={option.hint}
          >
            <strong data-against={option.against}>{option.label}</strong>
            {option.hint && <small>{option.hint}</small>}
          </Radio>
        ))}
      </Radio.Group>
    </Labelled>
  );
}
