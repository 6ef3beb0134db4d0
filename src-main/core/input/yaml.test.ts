import { expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from './yaml.ts';

test.each([
  ['a: 1\nkey:\u00a0x\nb: 2\n', /^f:2: .*U\+00A0/],
  ['a: 1\nkey：x\nb: 2\n', /^f:2: .*U\+FF1A/],
])('a character that only looks like a colon or a space is named', (text, message) => {
  expect(() => readYaml(text, 'f', z.unknown())).toThrow(message);
});
