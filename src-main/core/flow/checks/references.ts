import type { Field } from '../../fields/schema.ts';
import { listOf } from '../../names.ts';
import { type Flow, startedBy, transferOf } from '../flow.ts';
import type { Rules } from '../schema.ts';
import { at, type Element } from './check.ts';

/** Every handler rule in the flow, with where it stands. */
export function rulesIn(flow: Flow): [Element, Rules][] {
  const ofStatuses = flow.file.statuses.flatMap((status) => {
    const settings = flow.settings(status.key);
    const { handlers, starters, nobody, distribute } = settings;
    return [handlers, starters, nobody, distribute?.main, distribute?.copy, transferOf(settings)].map(
      (rules) => [at(status), rules] as const,
    );
  });
  const ofDisposals = flow.file.disposals.map((disposal) => [at(disposal), disposal.allowed] as const);
  return [...ofStatuses, ...ofDisposals].flatMap(([element, rules]) =>
    typeof rules === 'object' ? [[element, rules]] : [],
  );
}

/** Every expression in the flow, with where it stands, and its table if it belongs to a column. */
export function* expressionsIn(flow: Flow): Iterable<[Element, string, Field?]> {
  const own = ({ formula, rules = [] }: Pick<Field, 'formula' | 'rules'>) => [
    ...listOf(formula),
    ...rules.map(({ check }) => check),
  ];
  for (const field of flow.fields) {
    for (const source of [...own(field), ...listOf(field.showWhen)]) yield [{ field: field.key }, source];
    for (const source of (field.columns ?? []).flatMap(own)) yield [{ field: field.key }, source, field];
  }
  for (const status of flow.file.statuses) {
    const assigned = [flow.settings(status.key).set, startedBy(status)?.map].flatMap((map) => Object.values(map ?? {}));
    for (const source of assigned) yield [at(status), source];
    if (status.kind === 'join' && typeof status.wait === 'object') yield [at(status), status.wait.when];
  }
  for (const disposal of flow.file.disposals) {
    for (const source of [...listOf(disposal.when), ...Object.values(disposal.set ?? {})]) yield [at(disposal), source];
  }
}
