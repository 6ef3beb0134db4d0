import type { FieldType } from '../../../src-main/core/fields/schema.ts';

/** `$1` is what is tested, and `$2` what it is compared with. Those that name `null` come first, to be read first. */
const TESTS = {
  empty: '$1 = null',
  filled: '$1 != null',
  is: '$1 = $2',
  isNot: '$1 != $2',
  above: '$1 > $2',
  atLeast: '$1 >= $2',
  below: '$1 < $2',
  atMost: '$1 <= $2',
  contains: 'contains($1, $2)',
  includes: 'list contains($1, $2)',
};
export type Test = keyof typeof TESTS;
export type Joiner = 'and' | 'or';

export interface Clause {
  subject: string;
  test: Test;
  /** As FEEL. Until it is given it is `UNFILLED`, which no flow can be published with. */
  value: string;
}

export interface Condition {
  joiner: Joiner;
  clauses: Clause[];
}

export const UNFILLED = '___';
export const takesValue = (test: Test): boolean => TESTS[test].includes('$2');

export function testsFor(type: FieldType): [Test, ...Test[]] {
  if (['number', 'money', 'date'].includes(type))
    return ['above', 'atLeast', 'below', 'atMost', 'is', 'isNot', 'empty', 'filled'];
  if (['choices', 'people', 'departments'].includes(type)) return ['includes'];
  return ['is', 'isNot', ...(type === 'text' || type === 'longText' ? (['contains'] as const) : []), 'empty', 'filled'];
}

const SUBJECT = String.raw`([\p{L}\p{N}_.-]+)`;
const STRING = String.raw`"(?:[^"\\\x00-\x1f]|\\["\\nrt])*"`;
const VALUE = String.raw`(${UNFILLED}|true|false|-?\d+(?:\.\d+)?|${STRING}|date\(${STRING}\))`;
const PATTERNS = Object.entries(TESTS).map(([test, form]) => {
  const spaced = form.replace(/[()]/g, '\\$&').replaceAll(' ', '\\s*');
  const clause = spaced.replace('$1', SUBJECT).replace('$2', VALUE);
  return [test as Test, new RegExp(String.raw`^${clause}(?:\s+(?<joiner>and|or)\s+(?=\S)|$)`, 'u')] as const;
});

/** Undefined for anything but plain comparisons of the given subjects, joined all by `and` or all by `or`. */
export function readCondition(source: string, subjects: readonly string[]): Condition | undefined {
  const clauses: Clause[] = [];
  const joiners = new Set<Joiner>();
  for (let rest = source.trim(); rest; ) {
    const [test, pattern] = PATTERNS.find(([, one]) => one.test(rest)) ?? [];
    const match = pattern?.exec(rest);
    if (!test || !match) return undefined;
    const [whole, subject = '', value = UNFILLED] = match;
    if (!subjects.includes(subject)) return undefined;
    clauses.push({ subject, test, value: takesValue(test) ? value : UNFILLED });
    if (match.groups?.joiner) joiners.add(match.groups.joiner as Joiner);
    rest = rest.slice(whole.length);
  }
  const [joiner = 'and'] = joiners;
  return joiners.size > 1 ? undefined : { joiner, clauses };
}

export const writeCondition = ({ joiner, clauses }: Condition): string =>
  clauses
    .map(({ subject, test, value }) => TESTS[test].replace(/\$[12]/g, (slot) => (slot === '$1' ? subject : value)))
    .join(` ${joiner} `);

export function literalOf(value: unknown, type: FieldType): string {
  const expected = type === 'number' || type === 'money' ? 'number' : type === 'boolean' ? 'boolean' : 'string';
  if (typeof value !== expected || value === '') return UNFILLED;
  return type === 'date' ? `date(${JSON.stringify(value)})` : JSON.stringify(value);
}

export function valueOfLiteral(literal: string): string | number | boolean | undefined {
  if (literal === UNFILLED) return undefined;
  return /^[-\d]/.test(literal) ? Number(literal) : JSON.parse(literal.replace(/^date\((.*)\)$/, '$1'));
}
