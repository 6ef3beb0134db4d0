import { expect, test } from 'vitest';
import { afterSaving, changesOf, conflictsOf, hasEdits, NO_EDITS, rebased, withValue } from './edits.ts';

const [a, b] = [
  { key: 'a', type: 'text' },
  { key: 'b', type: 'text' },
];
const stored = { fields: { a: 'one', b: null }, revision: 4 };
const all = () => true;

test('only what differs from the stored document is sent', () => {
  const edits = withValue(withValue(NO_EDITS, stored, a, 'two'), stored, b, '');
  expect(changesOf(edits, stored, all)).toEqual({ fields: { a: 'two' }, seen: 4 });
  expect(changesOf(edits, stored, (key) => key !== 'a')).toEqual({});
  expect(hasEdits(withValue(edits, stored, a, 'one'))).toBe(false);
});

test('a change that the person saw before typing is no conflict', () => {
  const later = { fields: { a: 'one', b: 'theirs' }, revision: 5 };
  const edits = withValue(withValue(NO_EDITS, stored, a, 'two'), later, b, 'mine');
  expect(conflictsOf(edits, later)).toEqual([]);
  expect(changesOf(edits, later, all).seen).toBe(5);
});

test('a change made under the typing keeps the old revision until the person has accepted it', () => {
  const later = { fields: { a: 'theirs', b: null }, revision: 5 };
  const edits = withValue(withValue(NO_EDITS, stored, a, 'tw'), later, a, 'two');
  expect(conflictsOf(edits, later)).toEqual(['a']);
  expect(changesOf(edits, later, all).seen).toBe(4);
  expect(changesOf(rebased(edits, later), later, all)).toEqual({ fields: { a: 'two' }, seen: 5 });
});

test('what is typed while a save is on its way is kept, and does not conflict with that save', () => {
  const sent = withValue(withValue(NO_EDITS, stored, a, 'two'), stored, b, 'new');
  const saved = { fields: { a: 'two', b: 'new' }, revision: 5 };
  const left = afterSaving(withValue(sent, stored, a, 'two and more'), sent);
  expect(changesOf(left, saved, all)).toEqual({ fields: { a: 'two and more' }, seen: 5 });
});
