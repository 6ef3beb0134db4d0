import { Segmented } from 'antd';
import type { CellValue, Column, Field } from '../../../src-main/core/fields/schema.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { URGENCIES } from '../../../src-main/core/names.ts';
import { CellInput } from '../../form/CellInput.tsx';
import { useCommon } from '../../shared/strings.ts';
import { SECRECY_LEVELS } from '../../shared/tags.tsx';
import {
  type Clause,
  type Condition,
  literalOf,
  readCondition,
  takesValue,
  testsFor,
  UNFILLED,
  valueOfLiteral,
  writeCondition,
} from '../edits/conditions.ts';
import { unlessEmpty } from '../edits/values.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';
import { AddMenu, RemoveButton } from './buttons.tsx';
import { Expression } from './Expression.tsx';
import { Choice, optionsOf } from './plain.tsx';
import { type Bound, Setting } from './Setting.tsx';

/** A list is tested for one of its members. */
const MEMBER: Partial<Record<Field['type'], Column['type']>> = {
  choices: 'choice',
  people: 'person',
  departments: 'department',
  longText: 'text',
};

function useSubjects(): Field[] {
  const t = useT();
  const fields = useEditor(({ flow }) => flow.fields) ?? [];
  return [
    ...fields.filter(({ type }) => type !== 'table'),
    { key: 'wf.urgency', label: t('fact.urgency'), type: 'choice' },
    { key: 'wf.secrecy', label: t('fact.secrecy'), type: 'number' },
    { key: 'wf.starter.id', label: t('fact.starter'), type: 'person' },
    { key: 'wf.starter.departmentName', label: t('fact.department'), type: 'text' },
  ];
}

/** Urgency and secrecy are chosen by name, and written as the engine knows them. */
function Compared({ field, literal, onChange }: { field: Field; literal: string; onChange(literal: string): void }) {
  const label = useT()('condition.value');
  const common = useCommon();
  const type = MEMBER[field.type] ?? field.type;
  const named = new Map([
    ['wf.urgency', URGENCIES.map((one) => ({ value: literalOf(one, type), label: common(`urgency.${one}`) }))],
    ['wf.secrecy', SECRECY_LEVELS.map((one) => ({ value: literalOf(one, type), label: common(`secrecy.${one}`) }))],
  ]).get(field.key);
  if (named) {
    const value = literal === UNFILLED ? undefined : literal;
    return <Choice label={label} options={named} value={value} onChange={(chosen = UNFILLED) => onChange(chosen)} />;
  }
  return (
    <CellInput
      aria-label={label}
      aria-invalid={literal === UNFILLED}
      column={{ ...field, type } as Column}
      value={valueOfLiteral(literal) as CellValue}
      onChange={(value) => onChange(literalOf(value, type))}
    />
  );
}

function Comparison({ field, clause, onChange }: { field: Field; clause: Clause; onChange(clause: Clause): void }) {
  const t = useT();
  return (
    <>
      <span className="setting-term" title={nameOf(field)}>
        {nameOf(field)}
      </span>
      <Choice
        label={t('condition.operator')}
        options={[...new Set([...testsFor(field.type), clause.test])].map((value) => ({
          value,
          label: t(`condition.${value}`),
        }))}
        value={clause.test}
        onChange={(test = clause.test) => onChange({ ...clause, test })}
      />
      <div className="setting-stack">
        {takesValue(clause.test) && (
          <Compared field={field} literal={clause.value} onChange={(value) => onChange({ ...clause, value })} />
        )}
      </div>
    </>
  );
}

/** Comparisons to pick, over the FEEL that they write. FEEL that says more than they can is left to the editor. */
export function ConditionSetting(props: Bound<string> & { placeholder?: string }) {
  const t = useT();
  const subjects = useSubjects();
  const fieldOf = (key: string): Field => subjects.find((field) => field.key === key) ?? { key, type: 'text' };
  const condition = readCondition(
    props.value ?? '',
    subjects.map(({ key }) => key),
  );
  const { joiner = 'and', clauses = [] } = condition ?? {};
  const set = (changes: Partial<Condition>) =>
    props.onChange(unlessEmpty(writeCondition({ joiner, clauses, ...changes })));
  const add = (subject: string) =>
    set({ clauses: [...clauses, { subject, test: testsFor(fieldOf(subject).type)[0], value: UNFILLED }] });

  return (
    <Setting label={props.label} help={props.help}>
      {clauses.map((clause, index) => {
        const name = t('condition.clause', { number: index + 1 });
        return (
          <fieldset key={`${index} ${clause.subject}`} className="setting-row comparison" aria-label={name}>
            <Comparison
              field={fieldOf(clause.subject)}
              clause={clause}
              onChange={(next) => set({ clauses: clauses.with(index, next) })}
            />
            <RemoveButton name={name} onClick={() => set({ clauses: clauses.toSpliced(index, 1) })} />
          </fieldset>
        );
      })}
      {condition && (
        <div className="rule-actions">
          <AddMenu options={optionsOf(subjects)} onAdd={add}>
            {t('condition.add')}
          </AddMenu>
          {clauses.length > 1 && (
            <Segmented
              size="small"
              aria-label={t('condition.joiner')}
              options={(['and', 'or'] as const).map((value) => ({ value, label: t(`condition.${value}`) }))}
              value={joiner}
              onChange={(next) => set({ joiner: next })}
            />
          )}
        </div>
      )}
      <Expression {...props} />
    </Setting>
  );
}
