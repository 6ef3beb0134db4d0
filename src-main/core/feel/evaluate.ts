import { date, evaluate, FeelDate } from 'feelin';
import type { Directory } from '../directory/directory.ts';
import { spellingsOf, type Unit } from '../directory/schema.ts';
import type { Column, Field, Fields, FieldValue, Row } from '../fields/schema.ts';
import type { Acting } from '../instance.ts';
import { own, type Urgency } from '../names.ts';
import { type Expression, OWN_FUNCTIONS, ROW } from './compile.ts';

/** What `wf` tells an expression. */
export interface Facts {
  directory: Directory;
  starter: Acting;
  sender?: Acting;
  urgency: Urgency;
  secrecy: number;
  title?: string;
  number?: string;
  /** `YYYY-MM-DD` in the workspace's time zone. */
  today?: string;
  arrived?: number;
  total?: number;
  outcomes?: string[];
}

export interface Environment {
  definitions: ReadonlyMap<string, Field>;
  fields: Readonly<Fields>;
  facts: Facts;
}

/** The value, with dates as `YYYY-MM-DD`. Null where FEEL has no answer. */
export function valueOfExpression(expression: Expression, environment: Environment): unknown {
  return run(expression, expression.text, contextOf(expression, environment));
}

/** A column's expression for every row of its table, in one call, since feelin parses on each. */
export function valuesByRow(
  expression: Expression,
  environment: Environment,
  columns: readonly Column[],
  rows: readonly Row[],
): unknown[] {
  const context = contextOf(expression, environment);
  const read = columns.filter(({ key }) => expression.columns.has(key));
  context._rows = toFeel({ type: 'table', columns: read }, [...rows], expression, environment.facts.directory);
  const values = run(expression, `for ${ROW} in _rows return (${expression.text}\n)`, context);
  return Array.isArray(values) ? values : rows.map(() => null);
}

const MOST_REMEMBERED = 1_000;
const LONGEST_REMEMBERED = 1_000;

/** feelin parses on every call, which costs far more than the rest of a command, and inputs mostly repeat. */
function run({ results, functions }: Expression, text: string, context: Record<string, unknown>): unknown {
  const inputs = JSON.stringify(context);
  if (results.has(inputs)) return results.get(inputs);
  for (const [written, name] of functions) context[written] = OWN_FUNCTIONS[name];
  const value = interpret(text, context);
  if (results.size >= MOST_REMEMBERED) results.clear();
  if (inputs.length <= LONGEST_REMEMBERED) results.set(inputs, value);
  return value;
}

function interpret(text: string, context: Record<string, unknown>): unknown {
  try {
    return fromFeel(evaluate(text, context).value);
  } catch {
    // feelin gives null for most bad operands but throws for a few, such as a malformed pattern.
    return null;
  }
}

function contextOf(expression: Expression, { definitions, fields, facts }: Environment): Record<string, unknown> {
  const context: Record<string, unknown> = {};
  for (const [written, name] of expression.fields) {
    const definition = definitions.get(name);
    if (definition) context[written] = toFeel(definition, own(fields, name) ?? null, expression, facts.directory);
  }
  const asked = [...expression.reads].flatMap((name) => (name.startsWith('wf.') ? name.slice('wf.'.length) : []));
  if (asked.length > 0)
    context.wf = Object.fromEntries(asked.map((name) => [name, factOf(name as keyof Facts, facts, expression)]));
  return context;
}

function factOf(name: keyof Facts, facts: Facts, expression: Expression): unknown {
  if (name === 'today') return facts.today === undefined ? null : date(facts.today);
  if (name !== 'starter' && name !== 'sender') return facts[name] ?? null;
  const { directory, [name]: acting } = facts;
  if (!acting) return null;
  const post = directory.postOf(acting);
  const { company, department, room } = directory.placeOf(post);
  return {
    id: acting.person,
    name: directory.nameOf(acting.person),
    company: spell(company, expression),
    companyName: company?.name ?? null,
    department: spell(department, expression),
    departmentName: department?.name ?? null,
    room: spell(room, expression),
    roles: post?.roles ?? [],
    groups: directory.person(acting.person)?.groups ?? [],
  };
}

/** The unit as the expression spells it, so that they compare equal. */
function spell(unit: Unit | undefined, { strings }: Expression): string | null {
  return unit ? (spellingsOf(unit).find((spelling) => strings.has(spelling)) ?? unit.id) : null;
}

function toFeel(
  { type, columns = [] }: Pick<Field, 'type' | 'columns'>,
  value: FieldValue,
  expression: Expression,
  directory: Directory,
): unknown {
  if (value === null) return null;
  const unit = (id: string) => spell(directory.unit(id), expression) ?? id;
  if (type === 'date') return date(value as string);
  if (type === 'department') return unit(value as string);
  if (type === 'departments') return (value as string[]).map(unit);
  if (type !== 'table') return value;
  return (value as Row[]).map((row) =>
    Object.fromEntries(
      columns.map((column) => [column.key, toFeel(column, own(row, column.key) ?? null, expression, directory)]),
    ),
  );
}

function fromFeel(value: unknown): unknown {
  if (value instanceof FeelDate) return value.toString();
  if (Array.isArray(value)) return value.map(fromFeel);
  if (value !== null && typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype) {
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, fromFeel(entry)]));
  }
  return value ?? null;
}
