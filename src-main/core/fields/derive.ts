import { type Facts, valueOfExpression, valuesByRow } from '../feel/evaluate.ts';
import type { Flow } from '../flow/flow.ts';
import { own } from '../names.ts';
import type { FieldProblem } from '../refusals/refusal.ts';
import type { Fields, Row } from './schema.ts';
import { readCell, readValue } from './values.ts';

export interface Derived {
  fields: Fields;
  /** The fields whose `showWhen` does not hold. */
  unshown: Set<string>;
  problems: FieldProblem[];
}

/**
 * Works out the formulas, and empties the fields that are not shown, so that what nobody can see never steers the
 * document. A `showWhen` over a field that is still unfilled does not hold.
 */
export function deriveFields(flow: Flow, given: Readonly<Fields>, facts: Facts): Derived {
  const derived: Derived = { fields: { ...given }, unshown: new Set(), problems: [] };
  const { fields, problems } = derived;
  const environment = { definitions: flow.definitions, fields, facts };
  const reading = { directory: facts.directory, computed: true, problems };
  for (const { field, columns } of flow.derivation.fields) {
    const { key, formula, showWhen } = field;
    if (showWhen && valueOfExpression(flow.expression(showWhen), environment) !== true) {
      derived.unshown.add(key);
      fields[key] = null;
      continue;
    }
    if (formula) fields[key] = readValue(field, valueOfExpression(flow.expression(formula), environment), reading);
    else if (showWhen) fields[key] = own(fields, key) ?? readValue(field, field.default, reading);
    for (const column of columns) {
      const rows = own(fields, key) as Row[] | null | undefined;
      if (!rows || !column.formula) continue;
      const cells = valuesByRow(flow.expression(column.formula, field), environment, field.columns ?? [], rows);
      fields[key] = rows.map((row, index) => ({
        ...row,
        [column.key]: readCell(field, column, cells[index], reading, index + 1),
      }));
    }
  }
  return derived;
}
