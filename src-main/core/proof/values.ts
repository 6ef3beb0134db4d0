import type { Expression } from '../feel/compile.ts';
import { type Facts, valueOfExpression, valuesByRow } from '../feel/evaluate.ts';
import { evaluateForm } from '../fields/form.ts';
import type { Column, Fields, Row } from '../fields/schema.ts';
import { expressionsIn } from '../flow/checks/references.ts';
import type { Flow } from '../flow/flow.ts';
import { own } from '../names.ts';
import { pick } from '../turn/scope.ts';
import type { Atom } from './atoms.ts';
import type { Cluster } from './clusters.ts';
import { around, dialsOf, type Material, magnitudeOf, typicalValue } from './dials.ts';

export interface ValueQuestion {
  flow: Flow;
  cluster: Cluster;
  /** The document's values. Those not in `free` stay as they are. */
  fields: Readonly<Fields>;
  free: readonly string[];
  /** The free fields that cannot be left empty. */
  filled: readonly string[];
  facts: Facts;
  idsFor(field: string, type: Column['type']): string[];
}

export interface ValueChoices {
  /** Valid values for the free fields: one set for each way that the conditions can tell them apart. */
  choices: Fields[];
  /** False if there were too many to try, or none could be found that the rules accept. */
  complete: boolean;
}

const MOST_FORMS = 1_500;

interface Reading {
  valid: boolean;
  /** For each compared pair, the left less the right. */
  gaps: (number | undefined)[];
  routing: string;
  signature: string;
}

/**
 * Finds values on and around each boundary. From one ordinary form it turns each dial in turn, to its distinct
 * settings and to where each comparison flips, and goes on from every form that the conditions see as new.
 */
export function chooseValues(question: ValueQuestion): ValueChoices {
  const { flow, cluster, free, facts, idsFor } = question;
  const atoms = [...cluster.conditions, ...cluster.checks];
  const sources = [...expressionsIn(flow)].map(([, source]) => source);
  const material: Material = {
    numbers: [...new Set(atoms.flatMap(({ numbers }) => numbers))],
    strings: [...new Set(atoms.flatMap(({ whole }) => [...whole.strings]))],
    today: facts.today ?? '2026-01-01',
    mentions: (column) => sources.some((source) => source.includes(column)),
    idsFor,
    directory: facts.directory,
  };
  const definitions = free.flatMap((key) => flow.definitions.get(key) ?? []);
  const dials = definitions.flatMap((field) => dialsOf(field, material));
  const readings = new Map<string, Reading>();
  const read = (form: Fields) => {
    const key = JSON.stringify(form);
    const reading = readings.get(key) ?? readForm(question, form);
    readings.set(key, reading);
    return reading;
  };

  const first = Object.fromEntries(definitions.map((field) => [field.key, typicalValue(field, material)]));
  const forms = new Map([[read(first).signature, first]]);
  for (const form of forms.values()) {
    if (forms.size > MOST_FORMS) break;
    for (const { settings, scale } of dials) {
      const crossings = scale ? boundariesOf((point) => scale.at(form, point), read) : [];
      const points = crossings.flatMap((boundary) => around(boundary, scale?.steps ?? []));
      const beside = [...new Set(points)].map((point) => scale?.at(form, point) ?? form);
      for (const next of [...settings(form), ...beside])
        if (!forms.has(read(next).signature)) forms.set(read(next).signature, next);
    }
  }

  const valid = [...forms.values()].filter((form) => read(form).valid);
  const distinct = Map.groupBy(valid.length > 0 ? valid : [...forms.values()], (form) => read(form).routing);
  return {
    choices: [...distinct.values()].flatMap((alike) => alike.slice(0, 1)),
    complete: valid.length > 0 && forms.size <= MOST_FORMS,
  };
}

/** Where on a scale each compared pair is equal, taking its gap to run in a straight line. */
function boundariesOf(at: (point: number) => Fields | undefined, read: (form: Fields) => Reading): number[] {
  const far = at(101) ? 101 : 2;
  const [near, distant] = [at(1), at(far)];
  if (!near || !distant) return [];
  const { gaps } = read(distant);
  return read(near)
    .gaps.map((gap = Number.NaN, index) => 1 - (gap * (far - 1)) / ((gaps[index] ?? Number.NaN) - gap))
    .filter(Number.isFinite);
}

function readForm({ flow, cluster, fields: fixed, free, filled, facts }: ValueQuestion, form: Fields): Reading {
  const required = [...filled, ...free.filter((key) => flow.definitions.get(key)?.default !== undefined)];
  const { fields, problems } = evaluateForm(
    flow,
    { ...pick(fixed, cluster.keys), ...form },
    { ...facts, required, editable: free },
  );
  const asTyped = { definitions: flow.definitions, fields, facts };
  const asSet = { ...asTyped, fields: { ...fields } };
  for (const [target, source] of cluster.sets) {
    const expression = flow.expression(source);
    if (expression.reads.size > 0 && !expression.reads.has(target))
      asSet.fields[target] = valueOfExpression(expression, asSet) as Fields[string];
  }

  const gaps: Reading['gaps'] = [];
  const judge = (environment: typeof asTyped) => (atom: Atom) => {
    const { table, whole, sides } = atom;
    const rows = table && ((own(fields, table.key) ?? []) as Row[]).slice(0, 1);
    const value = (expression: Expression) =>
      rows
        ? valuesByRow(expression, environment, table.columns ?? [], rows)[0]
        : valueOfExpression(expression, environment);
    const signs = sides.map((pair) => {
      const [left, right] = pair.map((side) => magnitudeOf(value(side)));
      const gap = left === undefined || right === undefined ? undefined : left - right;
      gaps.push(gap);
      return Math.sign(gap ?? Number.NaN);
    });
    return { result: value(whole), signs };
  };
  const conditions = (cluster.sets.length > 0 ? [asTyped, asSet] : [asTyped]).flatMap((environment) =>
    cluster.conditions.map(judge(environment)),
  );
  const checks = cluster.checks.map(judge(asTyped));
  const valid = !problems.some(({ field }) => cluster.keys.includes(field));
  const named = pick(fields, cluster.naming);
  const routing = JSON.stringify([conditions.map(({ result }) => result), named]);
  return { valid, gaps, routing, signature: JSON.stringify([conditions, named, checks, valid]) };
}
