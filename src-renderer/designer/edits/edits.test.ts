import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkFlow } from '../../../src-main/core/flow/checks/index.ts';
import { readFlow, writeFlow } from '../../../src-main/core/flow/file.ts';
import { flowSchema, STATUS_KINDS } from '../../../src-main/core/flow/schema.ts';
import { problemsIn } from '../problems.ts';
import { createEditorStore } from '../store.ts';
import { renameInExpression } from './expressions.ts';
import { removeField, renameField, updateField, withColumns, withType } from './fields.ts';
import { laidOut, moveStatuses, spotUnder } from './positions.ts';
import { renameDisposal, renameFlow, renameStatus } from './rename.ts';
import { addStatus, changeKind, connect, newFlow, removeElements, reorderDisposal, updateStatus } from './structure.ts';

const naming = { status: (kind) => kind, disposal: (purpose, target) => `${purpose} ${target}` };
const TEXT = `format: liuzhuan.flow/1
key: claim   # kept as typed
fields:
  - { key: due, type: date }
  - { key: unit, type: department }
  - { key: notes, type: text }
  - key: items
    type: table
    default: [{ cost: 1 }]
    columns: [{ key: cost, type: money }, { key: tax, type: money, formula: cost * 0.1 }]
  - { key: total, type: money, formula: sum(items.cost) }
statuses:
  - { key: draft, kind: start }
  - key: review
    handlers: { headOf: { field: unit }, except: [{ field: unit }] }
    edit: [notes, due]
    deadline: { field: due, then: { disposal: pass } }
  - { key: fork, kind: split, join: gather }
  - { key: audit, handlers: { role: auditor } }
  - { key: gather, kind: join, merge: [notes] }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review }
  - { key: pass, from: review, to: fork, when: total > 10, set: { notes: '"total"' } }
  - { key: redo, from: review, to: draft, handledBy: draft }
  - { key: open, from: fork, to: audit }
  - { key: audited, from: audit, to: gather }
  - { key: close, from: gather, to: done }
`;
const FLOW = readFlow(TEXT, 'claim.flow.yaml');
const find = (list, key) => list.find((element) => element.key === key);
const keysOf = (list) => list.map(({ key }) => key);
const at = { x: 12, y: 24 };

const EDITS = {
  'adding a split adds its join': [
    (flow) => addStatus(flow, 'split', at, naming),
    ({ statuses }) =>
      expect(statuses.slice(-2)).toMatchObject([
        { key: 'split1', join: 'join1', position: at },
        { key: 'join1', kind: 'join' },
      ]),
  ],
  'a new join takes the split that lost its own': [
    (flow) => addStatus(removeElements(flow, { statuses: ['gather'], disposals: [] }), 'join', at, naming),
    ({ statuses }) => expect(find(statuses, 'fork').join).toBe('join1'),
  ],
  'drawing a disposal names it for a person': [
    (flow) => connect(flow, 'review', 'done', naming),
    ({ disposals }) => expect(disposals.at(-1)).toEqual({ key: 'way1', name: 'send done', from: 'review', to: 'done' }),
  ],
  'moving a status': [
    (flow) => moveStatuses(flow, new Map([['audit', at]])),
    ({ statuses }) => expect(find(statuses, 'audit').position).toEqual(at),
  ],
  'reordering disposals': [
    (flow) => reorderDisposal(flow, 'redo', 'pass'),
    ({ disposals }) => expect(keysOf(disposals).slice(0, 3)).toEqual(['submit', 'redo', 'pass']),
  ],
  'deleting a status takes its disposals, and the deadline that named one lets go': [
    (flow) => removeElements(flow, { statuses: ['fork'], disposals: ['close'] }),
    ({ statuses, disposals }) => {
      expect(keysOf(disposals)).toEqual(['submit', 'redo', 'audited']);
      expect(find(statuses, 'review').deadline).toEqual({ field: 'due' });
    },
  ],
  'changing kind keeps only the settings that still apply': [
    (flow) => changeKind(flow, 'review', 'subflow', naming),
    ({ statuses }) =>
      expect(Object.keys(find(statuses, 'review'))).toEqual(['key', 'kind', 'flow', 'handlers', 'deadline']),
  ],
  'renaming a status': [
    (flow) => renameStatus(renameStatus(flow, 'draft', '拟稿'), 'gather', '合流'),
    ({ statuses, disposals }) => {
      expect(find(disposals, 'redo')).toMatchObject({ to: '拟稿', handledBy: '拟稿' });
      expect(find(statuses, 'fork').join).toBe('合流');
    },
  ],
  'renaming a disposal': [
    (flow) => renameDisposal(flow, 'pass', 'agree'),
    ({ statuses }) => expect(find(statuses, 'review').deadline.then).toEqual({ disposal: 'agree' }),
  ],
  'renaming a field reaches rules and conditions, and not strings': [
    (flow) => renameField(renameField(flow, { key: 'unit' }, '部门'), { key: 'total' }, '合计'),
    ({ statuses, disposals }) => {
      expect(find(statuses, 'review').handlers).toEqual({ headOf: { field: '部门' }, except: [{ field: '部门' }] });
      expect(find(disposals, 'pass')).toMatchObject({ when: '合计 > 10', set: { notes: '"total"' } });
    },
  ],
  'renaming a column reaches formulas and default rows': [
    (flow) => renameField(flow, { table: 'items', key: 'cost' }, 'price'),
    ({ fields }) => {
      expect(find(fields, 'items')).toMatchObject({
        default: [{ price: 1 }],
        columns: [{ key: 'price' }, { formula: 'price * 0.1' }],
      });
      expect(find(fields, 'total').formula).toBe('sum(items.price)');
    },
  ],
  'deleting a column takes its default cells': [
    (flow) => updateField(flow, withColumns(flow.fields[3], flow.fields[3].columns.slice(1))),
    ({ fields }) => expect(fields[3].default).toEqual([{}]),
  ],
  'deleting a field takes it out of every list': [
    (flow) => removeField(flow, 'notes'),
    (flow) => expect(JSON.stringify(flow)).not.toContain('notes'),
  ],
  'deleting a field that routes leaves an error, and does not widen the rule': [
    (flow) => removeField(flow, 'unit'),
    (flow) => expect(problemsIn(flow)[0]).toMatchObject({ rule: 'unknown-name', status: 'review' }),
  ],
  'changing a type drops what it cannot have': [
    (flow) => updateField(flow, withType(flow.fields[3], 'text')),
    ({ fields }) => expect(fields[3]).toStrictEqual({ key: 'items', type: 'text' }),
  ],
};

describe('each edit is one step: done, undone and redone', () => {
  test.each(Object.entries(EDITS))('%s', (_, [change, check]) => {
    const store = createEditorStore(structuredClone(FLOW));
    const { edit, undo, redo } = store.getState();
    edit(change);
    check(store.getState().flow);
    undo();
    expect(store.getState().flow).toStrictEqual(FLOW);
    redo();
    check(store.getState().flow);
  });
});

test('one gesture is one step, and neither selecting nor changing nothing is a step', () => {
  const store = createEditorStore(FLOW);
  const { edit, undo, show, removeSelected } = store.getState();
  const [first, second] = [{}, {}];
  for (const [name, gesture] of [
    ['a', first],
    ['ab', first],
    ['abc', second],
    ['abcd', second],
  ]) {
    edit((flow) => ({ ...flow, name }), gesture);
  }
  removeSelected();
  show({ status: 'review' });
  undo();
  expect(store.getState().flow.name).toBe('ab');
  edit((flow) => ({ ...flow, name: 'abx' }), second);
  undo();
  expect(store.getState().flow.name).toBe('ab');
  undo();
  expect(store.getState().flow).toBe(FLOW);
});

test.each([
  [{ key: 'cost' }, 'cost + sum(items.cost) + count(items[cost > 1])', 'X + sum(items.cost) + count(items[cost > 1])'],
  [{ key: 'cost' }, 'some cost in [cost] satisfies cost > 1', 'some cost in [X] satisfies cost > 1'],
  [{ key: 'count' }, 'count(items) > count and wf.count = "count"', 'count(items) > X and wf.count = "count"'],
  [{ key: 'items' }, 'sum(items[cost > 1].cost)', 'sum(X[cost > 1].cost)'],
  [{ table: 'items', key: 'cost' }, 'cost + sum(items[cost > item.cost].cost)', 'cost + sum(items[X > item.X].X)'],
  [
    { table: 'items', key: 'cost' },
    'sum(for row in items return row.cost * cost)',
    'sum(for row in items return row.X * cost)',
  ],
])('renaming %j in %s', (old, source, expected) => {
  const fields = [{ key: 'cost' }, { key: 'count' }, { key: 'items', columns: [{ key: 'cost' }] }];
  expect(renameInExpression(source, { fields }, old, 'X')).toBe(expected);
});

test.each(globSync('{resources/sample,scenarios}/flows/*.flow.yaml'))(
  '%s is sound with every key renamed, and the same once named back',
  (path) => {
    const original = readFlow(readFileSync(path, 'utf8'), path);
    const renameAll = (given, rename) => {
      let flow = renameFlow(given, rename(given.key));
      for (const { key } of flow.statuses) flow = renameStatus(flow, key, rename(key));
      for (const { key } of flow.disposals) flow = renameDisposal(flow, key, rename(key));
      for (const { key, columns = [] } of flow.fields ?? []) {
        for (const column of columns) flow = renameField(flow, { table: key, key: column.key }, rename(column.key));
        flow = renameField(flow, { key }, rename(key));
      }
      return flow;
    };
    const renamed = renameAll(original, (key) => `新${key}`);
    expect(checkFlow(renamed)).toEqual(checkFlow(original));
    expect(renameAll(renamed, (key) => key.slice(1))).toStrictEqual(original);
  },
);

test('a file gains positions only once somebody places a box', () => {
  const { flow, toFile } = laidOut(FLOW, new Map(FLOW.statuses.map(({ key }, row) => [key, { x: 0, y: row * 96 }])));
  expect(writeFlow(toFile(flow), TEXT)).toBe(TEXT);

  const named = writeFlow(toFile(updateStatus(flow, { ...flow.statuses[0], name: '填报' })), TEXT);
  expect(named).toContain('# kept as typed');
  expect(named).not.toContain('position');

  expect(toFile(moveStatuses(flow, new Map([['audit', at]]))).statuses.filter(({ position }) => !position)).toEqual([]);
});

test('statuses added by clicking never land on each other, and only a missing flow makes one malformed', () => {
  let flow = newFlow('new', 'New', naming);
  for (const kind of STATUS_KINDS.slice(1)) flow = addStatus(flow, kind, spotUnder(flow, 'draft'), naming);
  expect(new Set(flow.statuses.map(({ position }) => JSON.stringify(position))).size).toBe(flow.statuses.length);
  expect(problemsIn(flow).filter(({ unfilled }) => unfilled)).toMatchObject([
    { status: 'subflow1', unfilled: 'flow' },
    { status: 'handoff1', unfilled: 'flow' },
  ]);
  expect(
    flowSchema.safeParse(removeElements(flow, { statuses: ['subflow1', 'handoff1'], disposals: [] })).error,
  ).toBeUndefined();
});

test('a handler rule left half made blocks publishing', () => {
  expect(problemsIn(FLOW)).toEqual([]);
  const flow = updateStatus(FLOW, { key: 'audit', handlers: [{ role: 'auditor', except: { people: [] } }] });
  expect(problemsIn(flow)).toMatchObject([{ severity: 'error', status: 'audit', unfilled: 'handlers' }]);
});
