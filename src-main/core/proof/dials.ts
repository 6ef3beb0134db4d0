import Big from 'big.js';
import { millisecondsInDay } from 'date-fns/constants';
import type { Directory } from '../directory/directory.ts';
import type { CellValue, Column, Field, Fields, FieldValue, Row } from '../fields/schema.ts';
import { LIMITS } from '../limits.ts';
import { listOf, own } from '../names.ts';

/** What the values of a cluster can be drawn from. */
export interface Material {
  numbers: number[];
  strings: string[];
  today: string;
  mentions(column: string): boolean;
  /** One id for each kind of person or unit that the field can tell apart. */
  idsFor(field: string, type: Column['type']): string[];
  directory: Directory;
}

/** One thing about a form that can be varied: a field, a column, or a table's number of rows. */
export interface Dial {
  /** The forms that have each of its distinct settings. */
  settings(form: Fields): Fields[];
  /** Where it runs along a scale: the form with it at a point, and the distances from a boundary worth trying. */
  scale?: { at(form: Fields, point: number): Fields | undefined; steps: number[] };
}

const MOST_COUNTED = 200;

export function typicalValue(field: Field | Column, material: Material, owner = field.key): FieldValue {
  if (field.type !== 'table') return valuesOf(field as Column, null, material, owner)[0] ?? null;
  const cells = (field.columns ?? []).map((column) => [
    column.key,
    column.formula ? null : typicalValue(column, material, owner),
  ]);
  return [Object.fromEntries(cells)];
}

export function dialsOf(field: Field, material: Material): Dial[] {
  const { key } = field;
  if (field.type !== 'table') {
    return [
      dialOf(
        field as Column,
        material,
        key,
        (form) => (own(form, key) ?? null) as CellValue,
        (form, value) => ({ ...form, [key]: value }),
      ),
    ];
  }
  const rowsIn = (form: Fields) => (own(form, key) ?? typicalValue(field, material)) as Row[];
  const repeated = (form: Fields, count: number) =>
    count >= 0 && count <= MOST_COUNTED
      ? { ...form, [key]: count === 0 ? null : Array(count).fill(rowsIn(form)[0]) }
      : undefined;
  const rows: Dial = {
    settings: (form) => [1, 0].map((count) => repeated(form, count) ?? form),
    scale: { at: repeated, steps: [1] },
  };
  const cells = (field.columns ?? [])
    .filter((column) => !column.formula && material.mentions(column.key))
    .map((column) =>
      dialOf(
        column,
        material,
        key,
        (form) => rowsIn(form)[0]?.[column.key] ?? null,
        (form, value) => ({ ...form, [key]: rowsIn(form).map((row) => ({ ...row, [column.key]: value })) }),
      ),
    );
  return [...cells, rows];
}

function dialOf(
  column: Column,
  material: Material,
  owner: string,
  get: (form: Fields) => CellValue,
  set: (form: Fields, value: CellValue) => Fields,
): Dial {
  const scale = scaleOf(column, material, owner);
  return {
    settings: (form) => [...valuesOf(column, get(form), material, owner), null].map((value) => set(form, value)),
    scale: scale && {
      steps: scale.steps,
      at(form, point) {
        const value = scale.at(point);
        return value === undefined ? undefined : set(form, value);
      },
    },
  };
}

function scaleOf(
  column: Column,
  material: Material,
  owner: string,
): { at(point: number): CellValue | undefined; steps: number[] } | undefined {
  const { type, options = [] } = column;
  const within = (most: number, value: (point: number) => CellValue) => ({
    at: (point: number) => (point > 0 && point <= most ? value(point) : undefined),
    steps: [1],
  });
  if (type === 'number') return { at: (point) => point, steps: [1, 0.01, 0.000001] };
  if (type === 'money') return { at: (point) => (Math.abs(point) < 1e13 ? point : undefined), steps: [1, 0.01] };
  if (type === 'date')
    return { at: (point) => (Math.abs(point) < 100_000 ? dayAfter(material.today, point) : undefined), steps: [1] };
  if (type === 'text' || type === 'longText') return within(LIMITS.text, (length) => '文'.repeat(length));
  const entries =
    type === 'choices' ? options : type === 'people' || type === 'departments' ? idsToCount(type, material, owner) : [];
  return entries.length > 1 ? within(entries.length, (count) => entries.slice(0, count)) : undefined;
}

/** One of each kind, then any others, so that a list can be as long as a condition asks. */
function idsToCount(type: 'people' | 'departments', { idsFor, directory }: Material, owner: string): string[] {
  const others = (type === 'people' ? directory.people : directory.units).slice(0, MOST_COUNTED);
  return [...new Set([...idsFor(owner, type), ...others.map(({ id }) => id)])];
}

const dayAfter = (date: string, days: number) =>
  new Date(Date.parse(date) + days * millisecondsInDay).toISOString().slice(0, 10);

/** The plainest value comes first. */
function valuesOf(
  { type, options = [], default: preset }: Column,
  current: CellValue,
  material: Material,
  owner: string,
): CellValue[] {
  const { numbers, strings, today } = material;
  const toggles = (entries: readonly string[]) => {
    const chosen = listOf(current ?? undefined) as string[];
    return [
      ...entries.map((entry) => [entry]),
      ...entries.filter((entry) => !chosen.includes(entry)).map((entry) => [...chosen, entry]),
    ];
  };
  const first = preset === undefined ? [] : [preset as CellValue];
  if (type === 'number' || type === 'money')
    return [...first, 1, ...numbers.flatMap((number) => around(number, [1, 0.01]))];
  if (type === 'boolean') return [...first, false, true];
  if (type === 'date') return [...first, today];
  if (type === 'choice') return [...first, ...options];
  if (type === 'choices') return [...first, ...toggles(options)];
  if (type === 'text' || type === 'longText')
    return [...first, '示例', ...strings.flatMap((text) => [text, `${text}文`, `文${text}`])];
  const ids = material.idsFor(owner, type);
  return [...first, ...(type === 'people' || type === 'departments' ? ids.map((id) => [id]) : ids)];
}

/** The points on and beside a boundary, coarsest first. */
export function around(boundary: number, steps: readonly number[]): number[] {
  return steps.flatMap((step) => {
    const nearest = new Big(boundary).div(step).round().times(step);
    return [nearest, nearest.plus(step), nearest.minus(step)].map((point) => point.toNumber() + 0);
  });
}

/** A number for whatever can be compared along a scale. */
export function magnitudeOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value)
    ? Date.parse(value) / millisecondsInDay
    : undefined;
}
