import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { line } from '../../office.testing.ts';
import { readFlow } from '../file.ts';
import { checkFlow } from './index.ts';

const purchase = () => readFlow(readFileSync('scenarios/flows/purchase.flow.yaml', 'utf8'), 'purchase');
const other = line('other', [], [{ key: 'amount', type: 'date' }]);
const status = (flow, key) => flow.statuses.find((one) => one.key === key);
const when = (source) => (flow) => Object.assign(flow.disposals[1], { when: source });
const fields =
  (...added) =>
  (flow) =>
    flow.fields.push(...added);
const settings = (key, added) => (flow) => Object.assign(status(flow, key), added);

test('a sound flow has no findings', () => {
  expect(checkFlow(purchase(), () => undefined)).toEqual([]);
});

test.each([
  ['duplicate-key', fields({ key: 'notes', type: 'text' }), 'Field "notes" is defined twice'],
  ['one-start', settings('manager', { kind: 'start' }), 'Status "manager" is a second start status'],
  ['unknown-name', settings('legal', { edit: ['note'] }), 'Status "legal" names the field "note"'],
  [
    'unknown-name',
    settings('legal', { deadline: { after: { hours: 1 }, then: { disposal: 'approve' } } }),
    'does not leave it',
  ],
  ['split-join', settings('fork', { join: 'decide' }), 'Status "fork" names "decide" as its join'],
  ['split-join', settings('fork', { each: true }), 'needs one disposal'],
  ['field-definition', fields({ key: 'x', type: 'choice' }), 'Field "x" must have options'],
  ['field-definition', fields({ key: 'x', type: 'money', default: 0.001 }), 'at most two decimals'],
  ['field-use', settings('gather', { merge: ['amount'] }), 'needs "amount" to be of type text'],
  ['field-use', settings('legal', { hide: ['notes'] }), 'both hides "notes" and asks for it'],
  [
    'formula-cycle',
    fields({ key: 'a', type: 'number', formula: 'b + 1' }, { key: 'b', type: 'number', formula: 'a' }),
    'a → b → a',
  ],
  [
    'formula-cycle',
    fields({ key: 't', type: 'table', columns: [{ key: 'c', type: 'number', formula: 'c' }] }),
    't.c → t.c',
  ],
  ['bad-expression', when('amuont > 1'), 'There is no field "amuont"'],
  ['bad-expression', when('amount == 1'), 'single "="'],
  ['bad-expression', when('amount > 1 && true'), 'does not parse'],
  ['bad-expression', when('amount > "1"'), 'amount is never "1"'],
  ['bad-expression', when('category = "netwrok"'), 'category is never "netwrok"'],
  ['bad-expression', when('wf.starter.dept = "x"'), 'wf.starter has no "dept"'],
  ['bad-expression', when('count(for i in 1..99999999 return i) > 1'), 'iterate over a range'],
  ['bad-expression', when('(function(x) x)(true)'), 'define a function'],
  ['bad-expression', when('now() = null'), 'wf.today'],
  ['bad-expression', when('total(amount) > 1'), 'no function "total"'],
  ['bad-expression', when('toString(amount) = "1"'), 'no function "toString"'],
  ['incomplete-status', settings('legal', { handlers: undefined }), 'Status "legal" has no handlers'],
  ['incomplete-status', settings('legal', { pass: { count: 1 } }), 'needs the mode "vote"'],
  [
    'other-flow',
    settings('approved', { kind: 'handoff', flow: 'missing' }),
    '"missing", which is not published. Publish that first, or both together.',
  ],
  ['other-flow', settings('approved', { kind: 'handoff', flow: 'other' }), 'where it is date and not number'],
  [
    'side-door',
    (flow) => flow.disposals.push({ key: 'door', from: 'manager', to: 'legalSign' }),
    'can be reached without it',
  ],
  [
    'side-door',
    (flow) => flow.disposals.push({ key: 'door', from: 'decide', to: 'gather' }),
    'Disposal "door" enters "gather"',
  ],
  ['side-door', (flow) => flow.disposals.push({ key: 'twin', from: 'fork', to: 'legal' }), 'two disposals to "legal"'],
  ['unreachable', (flow) => flow.statuses.push({ key: 'island', kind: 'end' }), 'Status "island" cannot be reached'],
  ['no-way-to-end', (flow) => flow.disposals.pop(), 'Status "decide" has no way to an end'],
])('%s, case %#', (rule, spoil, message) => {
  const flow = purchase();
  spoil(flow);
  const findings = checkFlow(flow, (key) => (key === 'other' ? other : undefined));
  expect(findings.map((finding) => [finding.rule, finding.message.en])).toContainEqual([
    rule,
    expect.stringContaining(message),
  ]);
});
