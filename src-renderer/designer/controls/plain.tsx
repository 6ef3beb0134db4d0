import { AutoComplete, Checkbox, Input, Select } from 'antd';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { unlessEmpty } from '../edits/values.ts';
import { type Bound, Help, Setting } from './Setting.tsx';

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

export const optionsOf = (elements: readonly { key: string; name?: string; label?: string }[] = []): Option[] =>
  elements.map((element) => ({ value: element.key, label: nameOf(element) }));

const SEARCH_BY_LABEL = { optionFilterProp: ['label', 'value'] };

export function TextSetting({
  value,
  onChange,
  long,
  placeholder,
  ...words
}: Bound<string> & { long?: boolean; placeholder?: string }) {
  const props = {
    'aria-label': words.label,
    value,
    placeholder,
    onChange: ({ target }: { target: { value: string } }) => onChange(unlessEmpty(target.value)),
  };
  return (
    <Setting {...words}>
      {long ? (
        <Input.TextArea {...props} maxLength={LIMITS.title} autoSize={{ minRows: 2 }} />
      ) : (
        <Input {...props} maxLength={LIMITS.name} />
      )}
    </Setting>
  );
}

/** Free text, with the values already in use on offer. */
export function SuggestSetting({
  value,
  onChange,
  suggestions,
  placeholder,
  ...words
}: Bound<string> & { suggestions: readonly (string | undefined)[]; placeholder?: string }) {
  return (
    <Setting {...words}>
      <AutoComplete
        aria-label={words.label}
        allowClear
        maxLength={LIMITS.name}
        placeholder={placeholder}
        value={value ?? ''}
        options={[...new Set(suggestions)].flatMap((text) => (text ? [{ value: text }] : []))}
        onChange={(text?: string) => onChange(unlessEmpty(text))}
      />
    </Setting>
  );
}

/** `usually` is what holds when the file says nothing. */
export function CheckSetting({
  label,
  help,
  value,
  onChange,
  usually = false,
}: Bound<boolean> & { usually?: boolean }) {
  return (
    <div className="setting-check">
      <Checkbox
        checked={value ?? usually}
        onChange={({ target }) => onChange(target.checked === usually ? undefined : target.checked)}
      >
        {label}
      </Checkbox>
      <Help text={help} />
    </div>
  );
}

interface ChoiceProps<Value extends string> extends Bound<Value> {
  options: Option<Value>[];
  /** What holds when the file says nothing. */
  usually?: Value;
  /** What having no value means. Given this, the choice can be cleared. */
  none?: string;
}

export function Choice<Value extends string>({ label, value, onChange, options, usually, none }: ChoiceProps<Value>) {
  const shown = unlessEmpty(value) ?? usually;
  return (
    <Select<Value | undefined>
      aria-label={label}
      showSearch={options.length > 8 && SEARCH_BY_LABEL}
      allowClear={none !== undefined}
      placeholder={none}
      status={shown === undefined && none === undefined ? 'error' : undefined}
      popupMatchSelectWidth={false}
      options={options}
      value={shown}
      onChange={(chosen) => onChange(chosen === usually ? undefined : chosen)}
    />
  );
}

export function ChoiceSetting<Value extends string>(props: ChoiceProps<Value>) {
  return (
    <Setting label={props.label} help={props.help}>
      <Choice {...props} />
    </Setting>
  );
}

export function ChoicesSetting<Value extends string>({
  value,
  onChange,
  options,
  none,
  ...words
}: Bound<Value[]> & { options: Option<Value>[]; none: string }) {
  return (
    <Setting {...words}>
      <Select<Value[]>
        mode="multiple"
        aria-label={words.label}
        showSearch={SEARCH_BY_LABEL}
        placeholder={none}
        options={options}
        value={value ?? []}
        onChange={(chosen) => onChange(unlessEmpty(chosen))}
      />
    </Setting>
  );
}
