import type { Flow } from '../flow/flow.ts';
import { sortByDependency } from '../graph.ts';
import { listOf } from '../names.ts';
import type { Column, Field } from './schema.ts';

export interface DerivationOrder {
  /** The fields that depend on others, each after those that it reads, with its formula columns likewise. */
  fields: { field: Field; columns: Column[] }[];
  /** The keys in a circle of formulas, if there is one. */
  cycle?: string[];
}

/** The fields and facts that a field's formula, `showWhen` and column formulas read. */
export function inputsOf(flow: Flow, key: string): string[] {
  const field = flow.definitions.get(key);
  if (!field) return [];
  return [
    ...[...listOf(field.formula), ...listOf(field.showWhen)].map((source) => flow.expression(source)),
    ...(field.columns ?? []).flatMap(({ formula }) => listOf(formula).map((source) => flow.expression(source, field))),
  ].flatMap(({ reads }) => [...reads]);
}

export function derivationOrder(flow: Flow): DerivationOrder {
  const sorted = sortByDependency(flow.definitions.keys(), (key) => inputsOf(flow, key));
  const result: DerivationOrder = { fields: [], cycle: sorted.cycle };
  for (const field of sorted.order.flatMap((key) => flow.definitions.get(key) ?? [])) {
    const computed = new Map(
      (field.columns ?? []).filter(({ formula }) => formula).map((column) => [column.key, column]),
    );
    const { order, cycle } = sortByDependency(computed.keys(), (key) =>
      listOf(computed.get(key)?.formula).flatMap((source) => [...flow.expression(source, field).columns]),
    );
    if (cycle) result.cycle ??= cycle.map((key) => `${field.key}.${key}`);
    if (field.formula || field.showWhen || computed.size > 0) {
      result.fields.push({ field, columns: order.flatMap((key) => computed.get(key) ?? []) });
    }
  }
  return result;
}
