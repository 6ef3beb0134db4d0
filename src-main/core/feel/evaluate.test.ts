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

describe('over a form', () => {
  const columns = [
    { key: 'cost', type: 'money' },
    { key: 'day', type: 'date' },
  ];
  const types = { price: 'money', days: 'number', blank: 'number', from: 'date', until: 'date', note: 'text' };
  const definitions = new Map(Object.entries(types).map(([key, type]) => [key, { key, type }]));
  definitions.set('rows', { key: 'rows', type: 'table', columns });
  const rows = [{ cost: 0.2, day: '2026-03-02' }, {}, { cost: 0.1, day: '2026-03-01' }];
  const fields = { price: 1.15, days: 3, from: '2026-03-01', until: '2026-04-05', note: 'x', rows };

  it.each([
    [
      '[floor(price, 2), floor(-price), ceiling(1.1, 2), ceiling(-price, 1), floor(blank)]',
      [1.15, -2, 1.1, -1.1, null],
    ],
    ['[round half down(0.035, 2), round half down(-0.0351, 2), round half down(150, -2)]', [0.03, -0.04, 100]],
    ['[modulo(price, 0.05), modulo(-7, 3), modulo(7, -3), modulo(1, 0)]', [0, 2, -2, null]],
    ['[1.1 ** 2, 1.1 ^ 2, 4 ** 0.5, 2 ** -1]', [1.21, 1.21, 2, 0.5]],
    ['[1e3, -2E2, 1.5e2, 10e-1]', [1000, -200, 150, 1]],
    ['[median(rows.cost), median(3, 10, 2), median([])]', [0.15, 3, null]],
    ['[min(rows.cost), max(rows.cost), max(blank, 3), max([]), max(1, note)]', [0.1, 0.2, 3, null, null]],
    ['[min(rows.day), max(from, until), max(from, until) > "2026-04-01"]', ['2026-03-01', '2026-04-05', true]],
    ['[list contains(rows.day, from), list contains(rows.day, until), index of(rows.day, from)]', [true, false, [3]]],
    ['(if price > 1 then from else until) = "2026-03-01"', true],
    ['[from + days * duration("P1D"), from + duration("P1M") * -days]', ['2026-03-04', '2025-12-01']],
    [
      '[(until - from) / duration("P7D") > 4, from + (until - from) / 5, duration("P1D") / 0]',
      [true, '2026-03-08', null],
    ],
    ['(until - "2026-03-01").days + 1 > from.month', true],
  ])('%s is %j', (source, value) => {
    const expression = compileExpression(source, { fields: definitions });
    expect(expression.problems).toEqual([]);
    expect(valueOfExpression(expression, { definitions, fields, facts: {} })).toEqual(value);
  });

  it.each([
    ['until - from >= 3', '(until - from).days'],
    ['(until - from) in [1..days]', '(until - from).days'],
    ['until - from + 1', '(until - from).days'],
    ['from + days', 'duration("P3D")'],
    ['from = "2026-3-1"', '"2026-03-01"'],
    ['max(rows.day) in ["2026/03/01"]', '"2026-03-01"'],
    ['until - from > "P3D"', 'duration("P3D")'],
  ])('%s is a design error that suggests %s', (source, advice) => {
    expect(compileExpression(source, { fields: definitions }).problems).toEqual([
      { en: expect.stringContaining(advice), zh: expect.any(String) },
    ]);
  });
});
