import { Select } from 'antd';
import type { FieldType } from '../../../src-main/core/fields/schema.ts';
import { RELATIVE_UNITS, type Rule, type UnitReference } from '../../../src-main/core/flow/schema.ts';
import { listOf } from '../../../src-main/core/names.ts';
import { useT as useCanvasT } from '../../canvas/strings.ts';
import { useDirectory } from '../../shared/directory.ts';
import { PeoplePicker } from '../../shared/pickers/PeoplePicker.tsx';
import { UnitPicker } from '../../shared/pickers/UnitPicker.tsx';
import { oneOrList } from '../edits/values.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';
import { Choice, optionsOf } from './plain.tsx';

export type Term = Exclude<keyof Rule, 'except'>;

/** Each term as it is when just added, in the order offered. An empty one is an error until it is filled in. */
export const NEW_TERMS: { [Key in Term]: Rule[Key] } = {
  people: [],
  role: [],
  group: [],
  headOf: 'starter.department',
  leaderOf: 'starter.department',
  clerkOf: 'starter.company',
  managerOf: 'starter',
  starter: true,
  field: '',
  within: 'starter.company',
  company: [],
  department: [],
  room: [],
};

export function useFieldOptions(types: FieldType[]) {
  const fields = useEditor(({ flow }) => flow.fields);
  return optionsOf(fields?.filter(({ type }) => types.includes(type)));
}

const FIELD = 'field:';
const FIXED = 'unit';

export function UnitChoice({
  label,
  value,
  onChange,
}: {
  label: string;
  value: UnitReference;
  onChange(unit: UnitReference): void;
}) {
  const t = useT();
  const canvasT = useCanvasT();
  const fields = useFieldOptions(['department', 'departments']);
  const options = [
    ...RELATIVE_UNITS.map((unit) => ({ value: unit, label: canvasT(`unit.${unit}`) })),
    ...fields.map((field) => ({ value: FIELD + field.value, label: t('rule.unitInField', { name: field.label }) })),
    { value: FIXED, label: t('rule.fixedUnit') },
  ];
  const choose = (chosen = FIXED) => {
    const relative = RELATIVE_UNITS.find((unit) => unit === chosen);
    onChange(relative ?? (chosen === FIXED ? { unit: '' } : { field: chosen.slice(FIELD.length) }));
  };
  const shown = typeof value === 'string' ? value : 'field' in value ? FIELD + value.field : FIXED;
  return (
    <div className="setting-stack">
      <Choice label={label} options={options} value={shown} onChange={choose} />
      {typeof value === 'object' && 'unit' in value && (
        <UnitPicker
          aria-label={t('rule.fixedUnit')}
          value={value.unit || undefined}
          onChange={(unit = '') => onChange({ unit })}
        />
      )}
    </div>
  );
}

/** The control for one key of a handler rule. */
export function RuleTerm({ term, rule, onChange }: { term: Term; rule: Rule; onChange(rule: Rule): void }) {
  const t = useT();
  const { people } = useDirectory();
  const fields = useFieldOptions(['person', 'people', 'department', 'departments']);
  const label = t(`term.${term}`);
  const list = (names: Rule['people']) => ({
    'aria-label': label,
    value: [...listOf(names)],
    status: listOf(names).length === 0 ? ('error' as const) : undefined,
    allowClear: false,
    onChange: (chosen: string[]) => onChange({ ...rule, [term]: oneOrList(chosen) }),
  });

  switch (term) {
    case 'starter':
      return <span className="setting-stack" />;
    case 'people':
      return <PeoplePicker multiple {...list(rule.people)} />;
    case 'role':
    case 'group': {
      const known = people.flatMap((person) =>
        term === 'group' ? person.groups : person.posts.flatMap(({ roles }) => roles),
      );
      return <Select mode="tags" options={[...new Set(known)].map((value) => ({ value }))} {...list(rule[term])} />;
    }
    case 'company':
    case 'department':
    case 'room':
      return <UnitPicker multiple kinds={[term]} {...list(rule[term])} />;
    case 'managerOf': {
      const options = (['starter', 'sender'] as const).map((value) => ({ value, label: t(`rule.${value}`) }));
      return (
        <Choice
          label={label}
          options={options}
          value={rule.managerOf}
          onChange={(managerOf) => onChange({ ...rule, managerOf })}
        />
      );
    }
    case 'field':
      return (
        <Choice label={label} options={fields} value={rule.field} onChange={(field) => onChange({ ...rule, field })} />
      );
    default:
      return (
        <UnitChoice
          label={label}
          value={rule[term] ?? 'starter.company'}
          onChange={(unit) => onChange({ ...rule, [term]: unit })}
        />
      );
  }
}
