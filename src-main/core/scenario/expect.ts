import { dequal } from 'dequal';
import type { Field } from '../fields/schema.ts';
import { isEmpty } from '../fields/values.ts';
import { own } from '../names.ts';
import type { Expectation } from './file.ts';
import type { Observed } from './target.ts';

export interface Mismatch {
  what: string;
  expected: unknown;
  found: unknown;
  /** Where `expected` and `found` are English phrases: the same in Chinese. */
  zh?: string;
}

export const todoIn = (family: readonly Pick<Observed, 'todo'>[]): string[] =>
  family.flatMap(({ todo }) => todo.map(({ person, status }) => `${person}@${status}`));

export const mailIn = (family: readonly Observed[]): string[] =>
  family.flatMap(({ unread }) => unread.map(({ person, kind }) => `${person}:${kind}`));

/** The first key of an expectation that does not hold for an instance and its family. */
export function mismatchOf(
  expectation: Expectation,
  subject: Observed,
  family: readonly Observed[],
  definitions: readonly Field[],
): Mismatch | undefined {
  const { instance } = subject;
  const { fields = {}, log, ...plain } = expectation;
  const found: Record<keyof typeof plain, unknown> = {
    state: instance.state,
    outcome: instance.outcome ?? null,
    documentNumber: instance.documentNumber ?? null,
    title: instance.title,
    urgency: instance.urgency,
    secrecy: instance.secrecy,
    doing: subject.doing,
    todo: todoIn(family),
    mail: mailIn(family),
    attachments: instance.attachments.map(({ name }) => name),
  };
  const inAnyOrder = (value: unknown) => (Array.isArray(value) ? value.toSorted() : value);
  const entries = subject.log.map(({ actor = 'system', action }) => `${actor}:${action}`);
  const pairs = [
    ...Object.entries(plain).map(([what, expected]) => ({
      what,
      expected: inAnyOrder(expected),
      found: inAnyOrder(found[what as keyof typeof plain]),
    })),
    ...(log ? [{ what: 'log', expected: log, found: entries }] : []),
  ];
  const wrongField = Object.entries(fields).flatMap(([key, expected]) => {
    const definition = definitions.find((field) => field.key === key);
    const value = own(instance.fields, key) ?? null;
    return definition && agrees(definition, expected, value)
      ? []
      : [{ what: `fields.${key}`, expected, found: definition ? value : 'no such field' }];
  });
  return pairs.find((pair) => !dequal(pair.expected, pair.found)) ?? wrongField[0];
}

/** `"1200.50"` is the amount 1200.5, and a row is compared on the columns that are named. */
function agrees({ type, columns = [] }: Pick<Field, 'type' | 'columns'>, expected: unknown, found: unknown): boolean {
  if (isEmpty(expected) || isEmpty(found)) return isEmpty(expected) && isEmpty(found);
  if (type === 'money' || type === 'number') return Number(expected) === found;
  if (type !== 'table' || !Array.isArray(expected) || !Array.isArray(found)) return dequal(expected, found);
  const rowAgrees = (row: object, index: number) =>
    Object.entries(row ?? {}).every(([key, cell]) => {
      const column = columns.find((one) => one.key === key);
      return column !== undefined && agrees(column, cell, found[index][key]);
    });
  return expected.length === found.length && expected.every(rowAgrees);
}
