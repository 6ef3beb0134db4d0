import { dequal } from 'dequal';
import { fieldsReadBy, type RuleContext } from '../directory/rules.ts';
import { type Facts, valueOfExpression } from '../feel/evaluate.ts';
import { deriveFields } from '../fields/derive.ts';
import type { Fields, FieldValue } from '../fields/schema.ts';
import { readValue } from '../fields/values.ts';
import type { Flow } from '../flow/flow.ts';
import type { Rules } from '../flow/schema.ts';
import type { Acting, Instance, Scope } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { own } from '../names.ts';
import { type FieldProblem, refuse, refuseFields } from '../refusals/refusal.ts';
import { dateIn } from '../time/calendar.ts';
import { chainOf, type Site } from '../tree/walk.ts';
import type { Doc } from './doc.ts';

/** The fields as a branch sees them: its own merged fields over those of the branches above. */
export function fieldsAt(instance: Instance, site: Site): Readonly<Fields> {
  if (!site.above) return instance.fields;
  const outer = fieldsAt(instance, site.above.site);
  return site.branch.scope ? { ...outer, ...site.branch.scope.fields } : outer;
}

export function scopeOf(instance: Instance, site: Site, key: string): Scope {
  const owner = chainOf(site).find(({ branch }) => branch.scope && Object.hasOwn(branch.scope.fields, key));
  return owner?.branch.scope ?? instance;
}

export function pick(fields: Readonly<Fields>, keys: readonly string[]): Fields {
  return Object.fromEntries(keys.map((key) => [key, own(fields, key) ?? null]));
}

export function factsOf({ instance, world }: Pick<Doc, 'instance' | 'world'>, more?: Partial<Facts>): Facts {
  const { starter, urgency, secrecy, title, documentNumber: number } = instance;
  const today = dateIn(world.timeZone, world.now);
  return { directory: world.directory, starter, urgency, secrecy, title, number, today, ...more };
}

/** The document as these rules are to be judged against it. */
export function ruleContextOf(doc: Doc, site: Site, sender: Acting | undefined, rules: Rules | undefined): RuleContext {
  const { instance, world, flow, turn } = doc;
  turn.probe?.reading(doc, fieldsReadBy(rules));
  const { starter } = instance;
  return {
    directory: world.directory,
    starter,
    sender,
    fields: fieldsAt(instance, site),
    definitions: flow.definitions,
  };
}

/** Writes values that are already in their stored form, then works out the formulas. */
export function writeFields(doc: Doc, site: Site, values: Readonly<Fields>): void {
  const { instance, flow } = doc;
  for (const key in values) writeField(doc, scopeOf(instance, site, key), key, values[key] ?? null);
  if (flow.derivation.fields.length === 0) return;
  const { fields, problems } = deriveFields(flow, instance.fields, factsOf(doc));
  refuseFields('invalid-fields', problems);
  for (const { field } of flow.derivation.fields) writeField(doc, instance, field.key, own(fields, field.key) ?? null);
}

function writeField(doc: Doc, scope: Scope, key: string, value: FieldValue): void {
  if (dequal(own(scope.fields, key) ?? null, value)) return;
  scope.fields = { ...scope.fields, [key]: value };
  if (doc.before) scope.changedAt = { ...scope.changedAt, [key]: doc.step };
  doc.entry.fields ??= {};
  doc.entry.fields[key] = value;
}

/** Turns values from outside into their stored form for a flow, or refuses them by field. */
export function readFields(doc: Doc, flow: Flow, given: Readonly<Record<string, unknown>>, computed = false): Fields {
  const problems: FieldProblem[] = [];
  const fields: Fields = {};
  for (const key in given) {
    const field = flow.definitions.get(key);
    if (field) fields[key] = readValue(field, given[key], { directory: doc.world.directory, computed, problems });
    else problems.push({ field: key, message: { en: `there is no field "${key}"`, zh: `没有字段“${key}”` } });
  }
  refuseFields('invalid-fields', problems);
  return fields;
}

export function checkFieldsSize({ instance }: Doc, site: Site): void {
  if (JSON.stringify(fieldsAt(instance, site)).length > LIMITS.fieldsSize) {
    refuse(
      'limit-exceeded',
      { en: 'The number of characters in all the fields', zh: '全部字段的总字数' },
      LIMITS.fieldsSize,
    );
  }
}

export function evaluateAt(doc: Doc, site: Site, source: string, facts: Partial<Facts>): unknown {
  const expression = doc.flow.expression(source);
  doc.turn.probe?.reading(doc, expression.reads, source);
  const [problem] = expression.problems;
  if (problem)
    refuse('broken-flow', {
      en: `"${source}" is faulty. ${problem.en}.`,
      zh: `表达式“${source}”有误：${problem.zh}。`,
    });
  const environment = {
    definitions: doc.flow.definitions,
    fields: fieldsAt(doc.instance, site),
    facts: factsOf(doc, facts),
  };
  return valueOfExpression(expression, environment);
}

/** Judges a condition that steers the document, and notes what it read. */
export function holds(doc: Doc, site: Site, source: string, where: string, facts: Partial<Facts>): boolean {
  const value = evaluateAt(doc, site, source, facts);
  if (typeof value !== 'boolean') refuse('condition-error', source, where);
  noteReads(doc, site, doc.flow.expression(source).reads);
  return value;
}

export function noteReads(doc: Doc, { branch }: Site, keys: Iterable<string>): void {
  for (const key of keys) branch.path = { ...branch.path, reads: { ...branch.path.reads, [key]: doc.step } };
}

/** Carries out a `set`, in order, so that a later expression sees the earlier ones' results. */
export function assign(
  doc: Doc,
  site: Site,
  set: Readonly<Record<string, string>> | undefined,
  facts: Partial<Facts>,
): void {
  if (!set) return;
  for (const [key, source] of Object.entries(set)) {
    writeFields(doc, site, readFields(doc, doc.flow, { [key]: evaluateAt(doc, site, source, facts) }, true));
    doc.turn.probe?.written(doc, key);
  }
}
