import { expect, test } from 'vitest';
import { compare } from './compare.ts';

const files = (text) => text.split(' ').map(([label, content]) => ({ label, content }));

test('two snapshots differ by name or by content', () => {
  const rows = compare(files('a1 a2 b3 c4 d5'), files('a2 b6 e4 f7'));
  expect(rows.map(({ change, from, to }) => `${change} ${from?.label ?? ''}${to?.label ?? ''}`)).toEqual([
    'same aa',
    'changed bb',
    'renamed ce',
    'added f',
    'removed a',
    'removed d',
  ]);
});
