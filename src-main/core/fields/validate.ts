import { type Facts, valueOfExpression, valuesByRow } from '../feel/evaluate.ts';
import type { AnyStatus, Flow } from '../flow/flow.ts';
import { own } from '../names.ts';
import type { FieldProblem } from '../refusals/refusal.ts';
import type { Derived } from './derive.ts';
import { inputsOf } from './order.ts';
import type { Row } from './schema.ts';
import { isEmpty, problemAt } from './values.ts';

type Form = Pick<Derived, 'fields' | 'unshown'>;

export function editableAt(flow: Flow, { kind, edit = [], require = [], hide = [] }: AnyStatus): string[] {
  const open = (key: string) => kind === 'start' || edit.includes(key) || require.includes(key);
  return flow.fields.filter(({ key, formula }) => !formula && open(key) && !hide.includes(key)).map(({ key }) => key);
}

export function requiredAt(flow: Flow, status: AnyStatus): string[] {
  const always = editableAt(flow, status).filter((key) => flow.definitions.get(key)?.required);
  return [...new Set([...(status.require ?? []), ...always])];
}

const isBlank = (value: unknown) => isEmpty(value) || (typeof value === 'string' && value.trim() === '');
const REQUIRED = { en: 'must be filled in', zh: '必须填写' };

/** The required fields, and the required cells of the editable tables, that are shown and unfilled. */
export function missingValues(
  flow: Flow,
  { fields, unshown }: Form,
  required: readonly string[],
  editable: readonly string[],
): FieldProblem[] {
  return flow.fields.flatMap((field) => {
    const value = own(fields, field.key);
    if (unshown.has(field.key)) return [];
    if (isBlank(value)) return required.includes(field.key) ? [problemAt(field, REQUIRED)] : [];
    const columns = editable.includes(field.key) ? field.columns?.filter((column) => column.required) : undefined;
    if (!columns) return [];
    return (value as Row[]).flatMap((row, index) =>
      columns
        .filter(({ key }) => isBlank(row[key]))
        .map((column) => problemAt(field, REQUIRED, { row: index + 1, column })),
    );
  });
}

/** The rules that filled values break, among those that writing the `written` fields can make or break. */
export function brokenRules(
  flow: Flow,
  fields: Form['fields'],
  facts: Facts,
  written: readonly string[],
): FieldProblem[] {
  const affected = new Set(written);
  for (const { field } of flow.derivation.fields) {
    if (inputsOf(flow, field.key).some((input) => affected.has(input))) affected.add(field.key);
  }
  const environment = { definitions: flow.definitions, fields, facts };
  const problems: FieldProblem[] = [];
  for (const field of flow.fields) {
    const value = own(fields, field.key);
    if (isEmpty(value)) continue;
    const applies = (reads: Set<string>) => affected.has(field.key) || !reads.isDisjointFrom(affected);
    for (const { check, message } of field.rules ?? []) {
      const expression = flow.expression(check);
      if (applies(expression.reads) && valueOfExpression(expression, environment) !== true) {
        problems.push(problemAt(field, { en: message, zh: message }));
      }
    }
    const { columns = [] } = field;
    for (const column of columns) {
      for (const { check, message } of column.rules ?? []) {
        const expression = flow.expression(check, field);
        if (!applies(expression.reads)) continue;
        const rows = value as Row[];
        valuesByRow(expression, environment, columns, rows).forEach((holds, index) => {
          if (holds === true || isEmpty(rows[index]?.[column.key])) return;
          problems.push(problemAt(field, { en: message, zh: message }, { row: index + 1, column }));
        });
      }
    }
  }
  return problems;
}
