import { expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from './yaml.ts';

const schema = z.strictObject({ a: z.string(), list: z.array(z.strictObject({ key: z.string(), to: z.string() })) });
const CLEAN = 'a: 10\u00a0kg\nlist:\n  # One.\n  - key: x\n    to: y\n  \n  - { key: z, to: y }\n';

test.each([
  ['bare CR line ends', CLEAN.replaceAll('\n', '\r'), 7],
  ['a code fence', `\`\`\`yaml\r\n${CLEAN}\`\`\`\r\n`, 8],
  ["a web page's no-break spaces", CLEAN.replace(/^ +|(?<=^a:|-) /gm, (run) => '\u00a0'.repeat(run.length)), 7],
])('a file with %s reads like a clean one', (_, text, line) => {
  const { value, lineOf } = readYaml(text, 'f', schema);
  expect(value).toEqual({ a: '10\u00a0kg', list: ['x', 'z'].map((key) => ({ key, to: 'y' })) });
  expect(lineOf(['list', 1])).toBe(line);
});

test.each([
  ['to: y\n', 'to：y\n', /^f:5: .*U\+FF1A/],
  ['to: y\n', 'to:\u3000y\n', /^f:5: .*U\+3000/],
  ['{ key: z', '{ key：z', /^f:7: .*U\+FF1A/],
  ['z, to', 'z，to', /^f:7: .*U\+FF0C/],
  ['z, to', 'z,\u00a0to', /^f:7: .*U\+00A0/],
  [CLEAN, '# Nothing yet.\n', /^f: the file is empty$/],
])('a refusal names the real cause, case %#', (from, to, message) => {
  expect(() => readYaml(CLEAN.replace(from, to), 'f', schema)).toThrow(message);
});

test("an id among a form's values keeps its zeros", () => {
  const text = 'number: 001\nfields: { signer: 007, readers: [010], amount: 0.5, count: 0 }';
  expect(readYaml(text, 'f', z.unknown()).value).toEqual({
    number: 1,
    fields: { signer: '007', readers: ['010'], amount: 0.5, count: 0 },
  });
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
