import { expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from './yaml.ts';

test.each([
  ['a: 1\nkey:\u00a0x\nb: 2\n', /^f:2: .*U\+00A0/],
  ['a: 1\nkey：x\nb: 2\n', /^f:2: .*U\+FF1A/],
])('a character that only looks like a colon or a space is named', (text, message) => {
  expect(() => readYaml(text, 'f', z.unknown())).toThrow(message);
});

test.each([
  ['a:\n\tb: 1', 2, '制表符'],
  ['a: 1\na: 2', 2, '出现了两次'],
  ['a: { b: 1\nc: 2', 2, '没有闭合'],
  ['a:\n  b: 1\n c: 2', 3, '缩进没有对齐'],
  ['a: "x', 1, '配对的引号'],
  ['a: b: c', 1, '须加上引号'],
  ['a: { b: 1，c: 2 }', 1, '英文逗号'],
  ['a: 1\nb:2\nc: 3', 2, '一个空格'],
  ['a: 1\nb：2\nc: 3', 2, '全角'],
  ['a: "C:\\dir"', 1, '反斜杠'],
  ['a: @x', 1, '符号开头'],
  ['a: > 5', 1, '多余的符号'],
  ['a: *', 1, '缺少名称'],
  ['a: *x', 1, '别名'],
  ['a: 1\n---\nb: 1', 2, '一份文档'],
])('the slip in %j is told in Chinese', (text, line, words) => {
  expect(() => readYaml(text, 'f', z.unknown())).toThrow(
    expect.objectContaining({
      problems: [{ file: 'f', line, message: { en: expect.any(String), zh: expect.stringContaining(words) } }],
    }),
  );
});
