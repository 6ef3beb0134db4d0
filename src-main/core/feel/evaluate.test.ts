import { describe, expect, it } from 'vitest';
import { compileExpression } from './compile.ts';
import { valueOfExpression } from './evaluate.ts';

const ROWS = { type: 'table', columns: ['amount', 'exp'].map((key) => ({ key, type: 'number' })) };

function evaluated(source, fields) {
  const definitions = new Map(
    Object.keys(fields).map((key) => [key, { key, ...(key === 'rows' ? ROWS : { type: 'number' }) }]),
  );
  const expression = compileExpression(source, { fields: definitions });
  expect(expression.problems).toEqual([]);
  return valueOfExpression(expression, { definitions, fields, facts: { secrecy: 2 } });
}

describe('a name in an expression', () => {
  const rows = [
    { amount: 1, exp: 100 },
    { amount: 9, exp: 200 },
  ];
  const many = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`f${index}`, index]));

  it.each([
    ['a field, as often as it is written', 'amount * amount + 金额 + wf.secrecy', { amount: 3, 金额: 0.1 }, 11.1],
    ['a built-in function beside fields', 'sqrt(a) + exp(0) + log(1) + b', { a: 16, b: 2 }, 7],
    ['a field named like a function', 'exp + sum + sum([exp, sum])', { exp: 1, sum: 2 }, 6],
    [
      'a column in a filter, and the field outside it',
      'count(rows[amount > least]) + amount',
      { rows, amount: 50, least: 5 },
      51,
    ],
    [
      'a loop variable in its loop, and the field outside it',
      'sum(for a in [1, 2] return a * b) + a',
      { a: 100, b: 10 },
      130,
    ],
    ['the key of a context that is filtered', 'count([{b: 1}, {b: 3}][b > 2]) + b', { b: 10 }, 11],
    ['any of more fields than there are stand-ins', Object.keys(many).join(' + '), many, 190],
  ])('means %s', (_, source, fields, value) => expect(evaluated(source, fields)).toBe(value));
});

describe('a pattern', () => {
  const definitions = new Map([['note', { key: 'note', type: 'text' }]]);
  const compiled = (source) => compileExpression(source, { fields: definitions });

  it.each([
    [String.raw`matches(note, "^[\\u4e00-\\u9fa5]+\\d{2}$")`, '合同12', true],
    ['matches(note, "^ht", "i")', 'HT-1', true],
    ['matches(note, "^ht")', 'HT-1', false],
    ['matches(note, "a")', null, null],
    ['matches("a", note)', '(', null],
    ['matches(note, "(a+)+$")', `${'a'.repeat(5_000)}!`, false],
    [String.raw`replace(note, "(\\d+)-(\\d+)", "$2/$1 [$0]")`, '第1-22号', '第22/1 [1-22]号'],
    [String.raw`split(note, "[,，]\\s*")`, '甲, 乙，', ['甲', '乙', '']],
  ])('gives for %s what FEEL says', (source, note, value) => {
    expect(valueOfExpression(compiled(source), { definitions, fields: { note }, facts: {} })).toEqual(value);
  });

  it.each(['(', '(?=a)', String.raw`(a)\\1`])('such as %s is refused by the check', (pattern) => {
    expect(compiled(`matches(note, "${pattern}")`).problems).toEqual([
      { en: expect.stringContaining(pattern), zh: expect.stringContaining(pattern) },
    ]);
  });
});
