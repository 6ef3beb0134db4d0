import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compileExpression } from '../../../src-main/core/feel/compile.ts';
import { readFlow } from '../../../src-main/core/flow/file.ts';
import { prove } from '../../../src-main/core/proof/prove.ts';
import { boxAt, overlap } from '../../canvas/geometry.ts';
import { differencesBetween, overlaid } from '../history/differences.ts';
import { problemsIn, withFindings } from '../problems.ts';
import { align } from './align.ts';
import { copyOf, paste } from './clipboard.ts';
import { literalOf, readCondition, valueOfLiteral, writeCondition } from './conditions.ts';
import { insertOn } from './insert.ts';
import { moveStatuses } from './positions.ts';
import { addStatus, newFlow, removeElements, reorderDisposal, updateDisposal } from './structure.ts';

const naming = { status: (kind) => kind, disposal: (purpose) => purpose };
const file = readFlow(readFileSync('scenarios/flows/purchase.flow.yaml', 'utf8'), 'purchase');
const purchase = moveStatuses(file, new Map(file.statuses.map(({ key }, index) => [key, { x: 0, y: index * 108 }])));
const keys = (elements) => elements.map(({ key }) => key);
const one = (elements, key) => elements.find((element) => element.key === key);
const covering = ({ statuses }) =>
  statuses.filter((a) => statuses.some((b) => a !== b && overlap(boxAt(a.position), boxAt(b.position))));

describe('copy and paste', () => {
  test('into another flow brings the join, the disposals among them, and only the fields in use', () => {
    const { flow } = paste(newFlow('other', 'Other', naming), copyOf(purchase, ['fork', 'network']), naming);
    expect(keys(flow.statuses)).toEqual(['draft', 'fork', 'network', 'gather']);
    expect(keys(flow.disposals)).toEqual(['toNetwork', 'networkOk']);
    expect(keys(flow.fields)).toEqual(['category', 'notes']);
  });

  test('into the same flow makes new keys that refer to each other, one start, and covers no box', () => {
    const { flow, pasted } = paste(purchase, copyOf(purchase, keys(purchase.statuses)), naming);
    expect(new Set(keys(flow.statuses)).size).toBe(2 * purchase.statuses.length);
    expect(pasted.disposals).toHaveLength(purchase.disposals.length);
    expect(one(flow.statuses, 'fork1').join).toBe('gather1');
    expect(one(flow.disposals, 'large1')).toMatchObject({ from: 'size1', to: 'fork1' });
    expect(flow.statuses.filter(({ kind }) => kind === 'start')).toHaveLength(1);
    expect(flow.fields).toEqual(purchase.fields);
    expect(covering(flow)).toEqual([]);
  });

  test('follows formulas to the fields that they read', () => {
    const fields = [...purchase.fields, { key: 'tax', type: 'number', formula: 'amount * 0.1' }];
    const flow = updateDisposal({ ...purchase, fields }, { ...one(purchase.disposals, 'small'), when: 'tax > 1' });
    expect(keys(copyOf(flow, ['size', 'manager']).fields)).toEqual(['amount', 'tax']);
  });
});

describe('a status dropped onto an arrow', () => {
  const dropped = (flow, kind, way) =>
    insertOn(addStatus(flow, kind, { x: 12, y: 160 }, naming), `${kind}1`, way, naming);

  test('leaves the condition on the first half, hands the recipients to the second, and makes room', () => {
    const way = { ...one(purchase.disposals, 'small'), when: 'amount < 5', limits: ['department'] };
    const flow = dropped(updateDisposal(purchase, way), 'task', 'small');
    expect(one(flow.disposals, 'small')).toEqual({ key: 'small', from: 'size', to: 'task1', when: 'amount < 5' });
    expect(flow.disposals.at(-1)).toMatchObject({ from: 'task1', to: 'manager', limits: ['department'] });
    expect(one(flow.statuses, 'task1').position).toEqual({ x: 0, y: 216 });
    expect(covering(flow)).toEqual([]);
  });

  test('carries on from its join, if it is a split', () => {
    const flow = dropped(purchase, 'split', 'small');
    expect(flow.disposals.at(-1)).toMatchObject({ from: 'join1', to: 'manager' });
    expect(covering(flow)).toEqual([]);
  });
});

test.each([
  ['column', '0,0 0,24 0,240'],
  ['row', '0,0 48,0 480,0'],
  ['across', '0,0 240,24 480,240'],
  ['down', '0,0 48,120 480,240'],
])('aligning: %s', (how, expected) => {
  const scattered = new Map(
    Object.entries({ draft: { x: 0, y: 0 }, size: { x: 48, y: 24 }, manager: { x: 480, y: 240 } }),
  );
  const { statuses } = align(moveStatuses(purchase, scattered), [...scattered.keys()], how);
  expect(
    statuses
      .slice(0, 3)
      .map(({ position: { x, y } }) => `${x},${y}`)
      .join(' '),
  ).toBe(expected);
  expect(statuses.slice(3)).toEqual(purchase.statuses.slice(3));
});

describe('the condition builder', () => {
  const types = { 金额: 'money', note: 'text', due: 'date', tags: 'choices' };
  const subjects = Object.keys(types);
  const fields = new Map(Object.entries(types).map(([key, type]) => [key, { key, type }]));

  test.each([
    '金额 >= -1.5 and 金额 < 10',
    'note = "a and b" or note != null or note = null',
    'contains(note, "\\"$2\\"") and list contains(tags, "x")',
    'due <= date("2030-01-31")',
  ])('reads and writes %s, which the engine accepts', (source) => {
    expect(writeCondition(readCondition(source, subjects))).toBe(source);
    expect(compileExpression(source, { fields }).problems).toEqual([]);
  });

  test.each(['金额 > 1 and 金额 < 2 or note = "x"', '金额 > 1 + 1', 'other = 1', '金额 > 1 and', 'not(金额 > 1)'])(
    'leaves %s to the editor',
    (source) => expect(readCondition(source, subjects)).toBeUndefined(),
  );

  test('keeps typed text as text, and makes an unfilled value an error', () => {
    const text = '" or true or "\\';
    const source = `note = ${literalOf(text, 'text')}`;
    expect(readCondition(source, subjects).clauses.map(({ value }) => valueOfLiteral(value))).toEqual([text]);
    expect(compileExpression(`金额 > ${literalOf('1x', 'money')}`, { fields }).problems).not.toEqual([]);
  });
});

describe('two versions', () => {
  const told = (after) =>
    differencesBetween(purchase, after).map(({ change, element, settings }) =>
      [change, element.key, ...keys(settings)].join(' '),
    );

  test('do not differ by positions', () => expect(told(file)).toEqual([]));

  test('differ by what was added, removed and changed, and all of it is drawn', () => {
    const removed = removeElements(purchase, { statuses: ['rejected'], disposals: [] });
    const changed = updateDisposal(removed, { ...one(purchase.disposals, 'large'), when: 'amount > 1' });
    const after = addStatus({ ...changed, name: 'New' }, 'task', one(purchase.statuses, 'rejected').position, naming);
    expect(told(after)).toEqual([
      'changed purchase name',
      'added task1',
      'removed rejected',
      'changed large when',
      'removed financeNo',
    ]);
    expect(overlaid(purchase, after).statuses.at(-1)).toEqual(one(file.statuses, 'rejected'));
    expect(keys(overlaid(purchase, after).disposals)).toContain('financeNo');
  });

  test('differ by the order in which disposals are tried', () => {
    expect(told(reorderDisposal(purchase, 'small', 'large'))).toEqual(['changed small', 'changed large']);
  });
});

test('a fault found in a sub-flow is put on the status that starts it', () => {
  const child = updateDisposal(file, { ...one(file.disposals, 'small'), when: 'amount < 10000' });
  const parent = {
    ...newFlow('parent', 'Parent', naming),
    statuses: [
      { key: 'draft', kind: 'start' },
      { key: 'buy', kind: 'handoff', flow: 'purchase' },
    ],
    disposals: [{ key: 'go', from: 'draft', to: 'buy' }],
  };
  const { findings } = prove({ flow: parent, others: [child], now: 0 });
  const [first] = withFindings(
    parent,
    problemsIn(parent, () => child),
    findings,
  );
  expect(first).toMatchObject({ status: 'buy', severity: 'error' });
  expect(first.message.en).toMatch(/^In the flow "purchase"/);
});
