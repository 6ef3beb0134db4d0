import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Directory } from '../directory/directory.ts';
import { checkFlow } from '../flow/checks/index.ts';
import { Flow } from '../flow/flow.ts';
import { desk, line, office } from '../office.testing.ts';
import { evaluateForm } from './form.ts';

const context = {
  directory: new Directory(office),
  starter: { person: 'seller' },
  urgency: 'normal',
  secrecy: 0,
  today: '2026-06-01',
};

const claim = line(
  'claim',
  [{ key: 'review', handlers: { people: 'both' }, edit: ['approved'] }],
  [
    {
      key: '合计',
      type: 'money',
      formula: 'sum(items.cost)',
      rules: [{ check: '合计 <= 1000', message: 'over the budget' }],
    },
    {
      key: 'items',
      label: 'Lines',
      type: 'table',
      required: true,
      columns: [
        { key: 'what', type: 'text', required: true },
        { key: 'cost', type: 'money', formula: 'price * count' },
        { key: 'price', label: 'Price', type: 'money', rules: [{ check: 'price > 0', message: 'must be positive' }] },
        { key: 'count', type: 'number', default: 1 },
      ],
    },
    { key: 'abroad', type: 'boolean', default: false },
    { key: 'country', type: 'text', showWhen: 'abroad', required: true },
    { key: 'approved', type: 'money', rules: [{ check: 'approved <= 合计', message: 'more than was claimed' }] },
  ],
);

describe('expressions', () => {
  const resultOf = (formula, type, values = {}) => {
    const inputs = [
      ...['a', 'b'].map((key) => ({ key, type: 'money' })),
      ...['from', 'until'].map((key) => ({ key, type: 'date' })),
      { key: 'unit', type: 'department' },
      { key: 'constructor', type: 'text' },
      {
        key: 'rows',
        type: 'table',
        columns: [
          { key: 'cost', type: 'money' },
          { key: 'day', type: 'date' },
        ],
      },
    ];
    const file = line('f', [], [...inputs, { key: 'result', type, formula }]);
    expect(checkFlow(file)).toEqual([]);
    return evaluateForm(new Flow(file, 1), values, context).fields.result;
  };

  test.each([
    ['0.1 + 0.2 = 0.3', 'boolean', {}, true],
    ['a - b = 0.01', 'boolean', { a: 1000000.01, b: 1000000 }, true],
    ['a * 3 > 3.3', 'boolean', { a: 1.1 }, false],
    ['-a + 2 * (b - 1) / 4', 'number', { a: 1, b: 4 }, 0.5],
    ['a / 3', 'money', { a: 2 }, 0.67],
    ['round half up(1.005, 2)', 'number', {}, 1.01],
    ['a / 0', 'money', { a: 2 }, null],
    ['a + 1', 'money', {}, null],
    ['sum(rows.cost)', 'money', {}, 0],
    ['sum(rows[cost > 1].cost)', 'money', { rows: [{ cost: 1 }, { cost: 1.1 }, { cost: 2.2 }] }, 3.3],
    ['some row in rows satisfies row.cost * 2 > 4', 'boolean', { rows: [{ cost: 2.01 }] }, true],
    ['(until - from).days + 1', 'number', { from: '2026-02-27', until: '2026-03-02' }, 4],
    ['from + duration("P2D")', 'date', { from: '2026-02-27' }, '2026-03-01'],
    ['from > "2026-01-01" and from < wf.today', 'boolean', { from: '2026-02-27' }, true],
    ['from in ["2026-01-01".."2026-03-01")', 'boolean', { from: '2026-02-27' }, true],
    ['from in ("2026-01-01", "2026-02-27")', 'boolean', { from: '2026-02-27' }, true],
    ['from in ["2026-01-01", "2026-02-27"]', 'boolean', { from: '2026-02-27' }, true],
    ['from between "2026-01-01" and "2026-03-01"', 'boolean', { from: '2026-02-27' }, true],
    ['from + duration("P2D") > "2026-02-28"', 'boolean', { from: '2026-02-27' }, true],
    ['from + duration("P2D") = "2026-03-01"', 'boolean', { from: '2026-02-27' }, true],
    ['count(rows[day = "2026-02-27"])', 'number', { rows: [{ day: '2026-02-27' }, { day: '2026-03-01' }] }, 1],
    ['count(rows[day > "2026-02-27"])', 'number', { rows: [{ day: '2026-02-27' }, { day: '2026-03-01' }] }, 1],
    ['some row in rows satisfies row.day = "2026-02-27"', 'boolean', { rows: [{ day: '2026-02-27' }] }, true],
    ['string(from) = "2026-02-27"', 'boolean', { from: '2026-02-27' }, true],
    ['from = date("2026-02-27")', 'boolean', { from: '2026-02-27' }, true],
    ['constructor = "2026-02-27"', 'boolean', { constructor: '2026-02-27' }, true],
    ['"No. " + wf.starter.departmentName', 'text', {}, 'No. 市场部'],
    ['unit = wf.starter.department', 'boolean', { unit: 'sales' }, true],
    ['unit = "市场部"', 'boolean', { unit: 'sales' }, true],
    ['constructor = null', 'boolean', {}, true],
  ])('%s', (formula, type, values, expected) => {
    expect(resultOf(formula, type, values)).toBe(expected);
  });

  test('a sum of money is the sum of its fen', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -1e9, max: 1e9 }), { maxLength: 30 }), (fen) => {
        const total = fen.reduce((sum, one) => sum + one, 0) / 100;
        expect(
          resultOf('sum(rows.cost) = a', 'boolean', { rows: fen.map((one) => ({ cost: one / 100 })), a: total }),
        ).toBe(true);
      }),
      { seed: 1 },
    );
  });
});

describe('values', () => {
  const problemOf = (field, value) =>
    evaluateForm(new Flow(line('f', [], [{ key: 'x', ...field }]), 1), { x: value }, context).problems[0]?.message.en;

  test.each([
    [{ type: 'text' }, 'ok', 5, 'must be text'],
    [{ type: 'text' }, 'x'.repeat(10_000), 'x'.repeat(10_001), 'at most 10000 characters'],
    [{ type: 'number' }, '-1.5', '1,5', 'must be a number'],
    [{ type: 'money' }, '1200.50', 1.005, 'at most two decimals'],
    [{ type: 'money' }, 9_999_999_999_999.99, 1e13, 'under ten trillion'],
    [{ type: 'boolean' }, false, 'no', 'true or false'],
    [{ type: 'date' }, '2028-02-29', '2027-02-29', 'a real date'],
    [{ type: 'choice', options: ['a'] }, 'a', 'b', 'one of a'],
    [{ type: 'choice', options: ['1'] }, 1, 2, 'one of 1'],
    [{ type: 'choices', options: ['a'] }, ['a'], 'a', 'must be a list'],
    [{ type: 'people' }, ['chief'], ['chief', 'ghost'], '"ghost" is not in the directory'],
    [{ type: 'department' }, 'company:2', 'chief', 'not in the directory'],
    [
      { type: 'table', columns: [{ key: 'c', type: 'text' }] },
      [{ c: 'a' }],
      [{}, { d: 1 }],
      'row 2: has no column "d"',
    ],
    [
      { type: 'table', columns: [{ key: 'c', type: 'text' }] },
      Array(2000).fill({}),
      Array(2001).fill({}),
      'at most 2000 rows',
    ],
  ])('case %#', (field, good, bad, message) => {
    expect(problemOf(field, good)).toBeUndefined();
    expect(problemOf(field, bad)).toContain(message);
  });
});

describe('the engine checks what the form does', () => {
  const taxi = { what: 'taxi', price: 10.1, count: 3 };
  const submit = (fields) => desk([claim]).try('seller', 'start', { flow: 'claim', disposal: 'to_review', fields });

  test.each([
    [{}, 'field-required', { field: 'items' }],
    [{ items: [taxi, { price: 1 }] }, 'field-required', { field: 'items', row: 2, column: 'what' }],
    [{ items: [taxi, { what: 'x', price: 0.001 }] }, 'invalid-fields', { field: 'items', row: 2, column: 'price' }],
    [{ items: [{ what: 'x', price: -1 }, taxi] }, 'invalid-fields', { field: 'items', row: 1, column: 'price' }],
    [{ items: [{ what: 'x', price: 1000.01 }] }, 'invalid-fields', { field: '合计' }],
    [{ items: [taxi], abroad: true }, 'field-required', { field: 'country' }],
  ])('case %#', (fields, code, place) => {
    const { refusal } = submit(fields);
    expect(refusal).toMatchObject({ code, problems: [place] });
    const form = evaluateForm(new Flow(claim, 1), fields, { ...context, required: ['items', 'country'] });
    expect(form.problems).toEqual(refusal.problems);
  });

  test('formulas cannot be written, and what is not shown is emptied', () => {
    expect(submit({ items: [taxi], 合计: 1 }).refusal.code).toBe('field-not-editable');
    const [{ after }] = submit({
      items: [
        { ...taxi, cost: 1 },
        { what: 'tea', price: 0.2 },
      ],
      country: 'Laos',
    }).changes;
    expect(after.fields).toMatchObject({
      合计: 30.5,
      items: [{ cost: 30.3 }, { count: 1, cost: 0.2 }],
      abroad: false,
      country: null,
    });
  });

  test('a draft may be saved against a rule, but nothing later may', () => {
    const office = desk([claim]);
    office.do('seller', 'start', { flow: 'claim', fields: { items: [{ price: -1 }] } });
    office.do('seller', 'send', { disposal: 'to_review', fields: { items: [taxi] } });
    expect(office.try('both', 'save', { fields: { approved: 30.31 } }).refusal.message.en).toContain(
      'more than was claimed',
    );
  });
});

test('a number with more digits than can be kept is refused, not rounded', () => {
  const flow = new Flow(line('f', [{ key: 'done', kind: 'end' }], [{ key: 'account', type: 'number' }]), 1);
  const read = (account) => evaluateForm(flow, { account }, context);
  expect(read('6222020200112233445').problems).toMatchObject([{ field: 'account' }]);
  expect(read('100000000000000000000')).toMatchObject({ fields: { account: 1e20 }, problems: [] });
});
