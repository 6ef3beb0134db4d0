import { useQuery } from '@tanstack/react-query';
import { Select } from 'antd';
import type { Generated, StatusOf } from '../../../src-main/core/flow/schema.ts';
import { LIMITS } from '../../../src-main/core/limits.ts';
import { api } from '../../shared/api.ts';
import { AddButton, RemoveButton } from '../controls/buttons.tsx';
import { ChoiceSetting, ChoicesSetting, SuggestSetting, TextSetting } from '../controls/plain.tsx';
import { UnitChoice, useFieldOptions } from '../controls/RuleTerm.tsx';
import { type Bound, Setting, useBind } from '../controls/Setting.tsx';
import { unlessEmpty } from '../edits/values.ts';
import { useFlow } from '../store.ts';
import { useT } from '../strings.ts';

const MOST_GENERATED = 10;

const useKindOptions = () => (useFlow().attachmentKinds ?? []).map((value) => ({ value, label: value }));

export function KindsSetting({ value = [], onChange, ...words }: Bound<string[]>) {
  return (
    <Setting {...words}>
      <Select<string[]>
        mode="tags"
        aria-label={words.label}
        placeholder={useT()('none')}
        maxCount={LIMITS.attachmentKinds}
        notFoundContent={null}
        suffixIcon={null}
        value={value}
        onChange={(kinds) => onChange(unlessEmpty(kinds))}
      />
    </Setting>
  );
}

/** Nothing to choose until the flow has kinds. */
export function FileRights({
  value,
  onChange,
  atStart,
}: Bound<NonNullable<StatusOf<'task'>['files']>> & { atStart: boolean }) {
  const shared = { options: useKindOptions(), none: useT()('none') };
  const bind = useBind(value ?? {}, (next) => onChange(unlessEmpty(next)));
  if (shared.options.length === 0 && !value) return null;
  return (
    <>
      {(!atStart || value?.edit) && <ChoicesSetting {...bind('edit', 'editFiles')} {...shared} />}
      <ChoicesSetting {...bind('require', 'requireFiles')} {...shared} />
      <ChoicesSetting {...bind('hide', 'hideFiles')} {...shared} />
    </>
  );
}

interface GeneratedProps {
  made: Generated;
  templates: string[];
  onChange(made?: Generated): void;
}

function GeneratedCard({ made, templates, onChange }: GeneratedProps) {
  const t = useT();
  const kinds = useKindOptions();
  const bind = useBind(made, ({ template = '', ...rest }) => onChange({ template, ...rest }));
  return (
    <div className="rule">
      <div className="generated-template">
        <SuggestSetting {...bind('template')} suggestions={templates} />
        <RemoveButton name={made.template} onClick={() => onChange()} />
      </div>
      <div className="setting-pair">
        <TextSetting {...bind('name', 'fileName')} placeholder={made.template} />
        <ChoiceSetting {...bind('kind', 'fileKind')} options={kinds} none={t('none')} />
      </div>
    </div>
  );
}

export function GenerateSetting({ value = [], onChange, ...words }: Bound<Generated[]>) {
  const t = useT();
  const templates = useQuery(api.templates.list.queryOptions()).data?.map(({ name }) => name) ?? [];
  const set = (index: number, made?: Generated) =>
    onChange(unlessEmpty(value.toSpliced(index, 1, ...(made ? [made] : []))));
  return (
    <Setting {...words} group>
      {value.map((made, index) => (
        <GeneratedCard key={index} made={made} templates={templates} onChange={(next) => set(index, next)} />
      ))}
      <div className="rule-actions">
        <AddButton
          disabled={value.length >= MOST_GENERATED}
          onClick={() => set(value.length, { template: templates[0] ?? '' })}
        >
          {t('setting.template')}
        </AddButton>
      </div>
    </Setting>
  );
}

export function FilingSettings({ value = {}, onChange }: Bound<NonNullable<StatusOf<'end'>['filing']>>) {
  const t = useT();
  const fields = useFieldOptions(['text', 'choice']);
  const bind = useBind(value, (next) => onChange(unlessEmpty(next)));
  const [department, fileClass] = [bind('department', 'filingDepartment'), bind('class', 'fileClass')];
  const named = fileClass.value;
  return (
    <>
      <Setting label={department.label}>
        <UnitChoice
          label={department.label}
          value={department.value ?? 'starter.department'}
          onChange={(unit) => department.onChange(unit === 'starter.department' ? undefined : unit)}
        />
      </Setting>
      <div className="setting-pair">
        <TextSetting {...fileClass} value={typeof named === 'string' ? named : undefined} placeholder={t('none')} />
        <ChoiceSetting
          label={t('setting.classField')}
          options={fields}
          none={t('none')}
          value={typeof named === 'object' ? named.field : undefined}
          onChange={(field) => fileClass.onChange(field ? { field } : undefined)}
        />
      </div>
    </>
  );
}
