import type { Facts } from '../feel/evaluate.ts';
import type { Flow } from '../flow/flow.ts';
import { own } from '../names.ts';
import type { FieldProblem } from '../refusals/refusal.ts';
import { deriveFields } from './derive.ts';
import type { Fields } from './schema.ts';
import { brokenRules, missingValues } from './validate.ts';
import { readValue } from './values.ts';

export interface FormContext extends Facts {
  required?: readonly string[];
  /** All of them by default. */
  editable?: readonly string[];
}

export interface EvaluatedForm {
  fields: Fields;
  shown: Set<string>;
  problems: FieldProblem[];
}

/** What the engine would make of these values at a send, for a form that shows it as they are typed. */
export function evaluateForm(
  flow: Flow,
  values: Readonly<Record<string, unknown>>,
  context: FormContext,
): EvaluatedForm {
  const keys = [...flow.definitions.keys()];
  const { required = [], editable = keys, directory } = context;
  const wrong: FieldProblem[] = [];
  const given = flow.fields
    .filter(({ formula }) => !formula)
    .map((field) => [field.key, readValue(field, own(values, field.key), { directory, problems: wrong })] as const);
  const derived = deriveFields(flow, Object.fromEntries(given), context);
  const problems = [
    ...wrong.filter(({ field }) => editable.includes(field) && !derived.unshown.has(field)),
    ...derived.problems,
    ...missingValues(flow, derived, required, editable),
    ...brokenRules(flow, derived.fields, context, editable),
  ];
  const firstByPlace = Map.groupBy(problems, ({ field, row, column }) => `${field} ${row} ${column}`);
  return {
    fields: derived.fields,
    shown: new Set(keys.filter((key) => !derived.unshown.has(key))),
    problems: [...firstByPlace.values()].flatMap((atPlace) => atPlace.slice(0, 1)),
  };
}

export function defaultFields(flow: Flow): Fields {
  const fields: Fields = {};
  for (const field of flow.fields) {
    if (field.default !== undefined) fields[field.key] = readValue(field, field.default, { problems: [] });
  }
  return fields;
}
