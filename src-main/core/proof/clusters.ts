import { fieldsReadBy } from '../directory/rules.ts';
import { inputsOf } from '../fields/order.ts';
import { rulesIn } from '../flow/checks/references.ts';
import type { Flow } from '../flow/flow.ts';
import { reachableFrom } from '../graph.ts';
import { listOf } from '../names.ts';
import { type Atom, atomsOf } from './atoms.ts';

/** Fields whose values must be chosen together, because a condition, formula or rule ties them. */
export interface Cluster {
  keys: string[];
  /** What routing asks of them. */
  conditions: Atom[];
  /** What their validation rules ask. */
  checks: Atom[];
  /** Those that a handler rule reads. */
  naming: string[];
  /** The flow's `set`s between them, for following a value through to the condition that reads it. */
  sets: [target: string, source: string][];
  /** Their values can change where the document goes. */
  steers: boolean;
}

function conditionsIn(flow: Flow): string[] {
  const waits = flow.file.statuses.flatMap((status) =>
    status.kind === 'join' && typeof status.wait === 'object' ? [status.wait.when] : [],
  );
  return [...flow.file.disposals.flatMap(({ when }) => listOf(when)), ...waits];
}

function setsIn(flow: Flow): [target: string, source: string][] {
  const holders = [...flow.file.statuses.map(({ key }) => flow.settings(key)), ...flow.file.disposals];
  return holders.flatMap(({ set = {} }) => Object.entries(set));
}

/** Every field's cluster, by its key. */
export function clustersOf(flow: Flow): Map<string, Cluster> {
  const fieldsIn = (names: Iterable<string>) => [...names].filter((name) => flow.definitions.has(name));
  const readBy = (source: string) => fieldsIn(flow.expression(source).reads);
  const naming = rulesIn(flow).flatMap(([, rules]) => fieldsReadBy(rules));
  const allSets = setsIn(flow);
  const sourcesOf = (key: string) => [
    ...fieldsIn(inputsOf(flow, key)),
    ...allSets.flatMap(([target, source]) => (target === key ? readBy(source) : [])),
  ];
  const steering = reachableFrom([...conditionsIn(flow).flatMap(readBy), ...naming], sourcesOf);
  const sets = allSets.filter(([target]) => steering.has(target));
  const workedOut = [...steering].flatMap((key) => {
    const { formula, showWhen } = flow.definitions.get(key) ?? {};
    return [...listOf(formula), ...listOf(showWhen)];
  });
  // Of a formula or a `set`, only its comparisons are steps in its value; the rest would tell every value apart.
  const within = [...workedOut, ...sets.map(([, source]) => source)].flatMap((source) => atomsOf(flow, source));
  const isStep = ({ sides, whole }: Atom) =>
    sides.length > 0 || ['boolean', 'choice'].includes(flow.definitions.get(whole.source)?.type ?? '');
  const conditions = [...conditionsIn(flow).flatMap((source) => atomsOf(flow, source)), ...within.filter(isStep)];
  const checks = flow.fields.flatMap((field) => [
    ...(field.rules ?? []).flatMap(({ check }) => atomsOf(flow, check)).map((atom) => ({ key: field.key, atom })),
    ...(field.columns ?? [])
      .flatMap(({ rules = [] }) => rules.flatMap(({ check }) => atomsOf(flow, check, field)))
      .map((atom) => ({ key: field.key, atom })),
  ]);

  const checked = reachableFrom(
    checks.flatMap(({ key, atom }) => [key, ...fieldsIn(atom.whole.reads)]),
    (key) => fieldsIn(inputsOf(flow, key)),
  );
  const ties = [
    ...conditions.map(({ whole }) => fieldsIn(whole.reads)),
    ...checks.map(({ key, atom }) => [key, ...fieldsIn(atom.whole.reads)]),
    ...[...steering].map((key) => [key, ...sourcesOf(key)]),
    ...[...checked].map((key) => [key, ...fieldsIn(inputsOf(flow, key))]),
  ];
  const clusters = new Map<string, Cluster>();
  for (const { key } of flow.fields) {
    if (clusters.has(key)) continue;
    const keys = reachableFrom([key], (member) => ties.filter((tie) => tie.includes(member)).flat());
    const cluster: Cluster = {
      keys: [...keys],
      conditions: conditions.filter(({ whole }) => !keys.isDisjointFrom(whole.reads)),
      checks: checks.filter((check) => keys.has(check.key)).map(({ atom }) => atom),
      naming: naming.filter((named) => keys.has(named)),
      sets: sets.filter(([target]) => keys.has(target)),
      steers: !keys.isDisjointFrom(steering),
    };
    for (const member of keys) clusters.set(member, cluster);
  }
  return clusters;
}
