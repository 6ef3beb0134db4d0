import { FunctionOutlined } from '@ant-design/icons';
import type { Variable } from '@bpmn-io/feel-editor';
import { useId, useMemo, useRef } from 'react';
import { compileExpression } from '../../../src-main/core/feel/compile.ts';
import type { Field } from '../../../src-main/core/fields/schema.ts';
import { nameOf } from '../../../src-main/core/flow/schema.ts';
import { IconButton } from '../../shared/IconButton.tsx';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useLanguage } from '../../shared/preferences.ts';
import { UNFILLED } from '../edits/conditions.ts';
import { unlessEmpty } from '../edits/values.ts';
import { useEditor } from '../store.ts';
import { useT } from '../strings.ts';
import { AddMenu, RemoveButton } from './buttons.tsx';
import { FeelBox, type FeelBoxHandle } from './FeelBox.tsx';
import { type Option, optionsOf } from './plain.tsx';
import { type Bound, Setting } from './Setting.tsx';

const FACTS = {
  urgency: 'wf.urgency',
  secrecy: 'wf.secrecy',
  title: 'wf.title',
  number: 'wf.number',
  today: 'wf.today',
  starter: 'wf.starter.id',
  company: 'wf.starter.companyName',
  department: 'wf.starter.departmentName',
  roles: 'wf.starter.roles',
  sender: 'wf.sender.id',
  arrived: 'wf.arrived',
  total: 'wf.total',
  outcomes: 'wf.outcomes',
} as const;

/** Dotted names as the tree that the editor completes. */
function treeOf(paths: readonly string[][]): Variable[] {
  const branches = Map.groupBy(paths, ([name = '']) => name);
  branches.delete('');
  return [...branches].map(([name, below]) => ({ name, entries: treeOf(below.map((path) => path.slice(1))) }));
}

function variablesOf(fields: readonly Field[]): Variable[] {
  const variableOf = (field: Field): Variable => ({
    name: field.key,
    detail: field.label,
    entries: field.columns?.map(variableOf),
  });
  return [...fields.map(variableOf), ...treeOf(Object.values(FACTS).map((fact) => fact.split('.')))];
}

interface ExpressionProps extends Bound<string> {
  placeholder?: string;
  /** The table whose column it belongs to. */
  table?: Field;
}

/** The names that an expression can use, and the usual things to write with each field. */
function useVocabulary(fields: readonly Field[], table: Field | undefined) {
  const t = useT();
  const phrasesOf = (field: Field): Option[] => [
    ...optionsOf([field]),
    ...(field.type === 'choice' ? (field.options ?? []) : []).map((option) => ({
      value: `${field.key} = ${JSON.stringify(option)}`,
      label: t('insert.is', { name: nameOf(field), option }),
    })),
    ...(field.columns ?? [])
      .filter(({ type }) => type === 'money' || type === 'number')
      .map((column) => ({
        value: `sum(${field.key}.${column.key})`,
        label: t('insert.sum', { name: nameOf(column) }),
      })),
  ];
  const facts = Object.entries(FACTS).map(([fact, value]) => ({
    value,
    label: t(`fact.${fact as keyof typeof FACTS}`),
  }));
  return [
    { title: t('insert.row'), phrases: (table?.columns ?? []).flatMap(phrasesOf) },
    { title: t('views.fields'), phrases: fields.flatMap(phrasesOf) },
    { title: t('insert.document'), phrases: facts },
  ].filter(({ phrases }) => phrases.length > 0);
}

/** FEEL, checked as it is typed by the compiler that the engine uses. */
export function Expression({ label, value = '', onChange, placeholder, table }: ExpressionProps) {
  const t = useT();
  const language = useLanguage();
  const faultId = useId();
  const box = useRef<FeelBoxHandle>(null);
  const fields = useEditor(({ flow }) => flow.fields);
  const vocabulary = useVocabulary(fields ?? [], table);
  const fault = useMemo(() => {
    const names = { fields: new Map(fields?.map((field) => [field.key, field])), columns: table?.columns };
    return value ? compileExpression(value, names).problems[0] : undefined;
  }, [value, fields, table]);

  const variables = useMemo(() => variablesOf([...(table?.columns ?? []), ...(fields ?? [])]), [fields, table]);

  const items = vocabulary.map(({ title, phrases }) => ({
    type: 'group' as const,
    label: title,
    children: phrases.map((phrase) => ({
      key: `${title} ${phrase.value}`,
      label: phrase.label,
      extra: <code className="lz-mono">{phrase.value}</code>,
      onClick: () => box.current?.insert(phrase.value),
    })),
  }));

  return (
    <div className="expression">
      <FeelBox
        ref={box}
        label={label}
        placeholder={placeholder}
        variables={variables}
        fault={fault && faultId}
        value={value}
        onChange={(text) => onChange(unlessEmpty(text))}
      />
      <MenuButton placement="bottomRight" items={items} className="long-menu">
        <IconButton label={t('insert.button')} icon={<FunctionOutlined />} />
      </MenuButton>
      {fault && (
        <div id={faultId} className="setting-fault">
          {value?.includes(UNFILLED) ? t('problems.blank') : fault[language]}
        </div>
      )}
    </div>
  );
}

export function ExpressionSetting(props: ExpressionProps) {
  return (
    <Setting label={props.label} help={props.help}>
      <Expression {...props} />
    </Setting>
  );
}

/** Gives fields, this flow's or another's, the values of expressions. */
export function AssignmentsSetting({
  value,
  onChange,
  targets = [],
  ...words
}: Bound<Record<string, string>> & { targets?: readonly Field[] }) {
  const t = useT();
  const entries = Object.entries(value ?? {});
  const free = targets.filter(({ key, formula }) => !formula && !entries.some(([assigned]) => assigned === key));
  return (
    <Setting {...words} group>
      {entries.map(([key, source], index) => {
        const name = nameOf(targets.find((field) => field.key === key) ?? { key });
        return (
          <div key={key} className="setting-row">
            <span className="setting-term" title={name}>
              {name} =
            </span>
            <Expression label={name} value={source} onChange={(next = '') => onChange({ ...value, [key]: next })} />
            <RemoveButton
              name={name}
              onClick={() => onChange(unlessEmpty(Object.fromEntries(entries.toSpliced(index, 1))))}
            />
          </div>
        );
      })}
      <AddMenu options={optionsOf(free)} onAdd={(key) => onChange({ ...value, [key]: '' })}>
        {t('add.assignment')}
      </AddMenu>
    </Setting>
  );
}
