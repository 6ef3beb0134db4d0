import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pagingOf } from '../api/paging.ts';
import { commandSchema } from '../core/command.ts';
import { readFlow } from '../core/flow/file.ts';
import { docxOf } from '../engine/generate/docx.testing.ts';
import { fillTemplate } from '../engine/generate/fill.ts';
import { parseAddress } from '../store/dialects/address.ts';

test.each([[[1, 'a', 'a']], [['a', 'a', 1]], [[0.5, 'a', 1]], [[1e21, 'a', 1]], [[1, 'a', 2 ** 31]]])(
  'the cursor %j, which PostgreSQL could not compare, is refused',
  (position) => {
    const cursor = Buffer.from(JSON.stringify(position)).toString('base64url');
    expect(() => pagingOf({ cursor, limit: 1 }, ['long', 'id', 'int'])).toThrow('give the "next" of a page');
  },
);

test.each([
  ['[Content_Types].xml', '<a><b></a>'],
  ['_rels/.rels', ''],
  ['word/document.xml', '<a><b></a>'],
  ['word/document.xml', ''],
])('a template whose %s is "%s" is called damaged', (part, text) => {
  const template = zipSync({ ...unzipSync(docxOf('{title}')), [part]: strToU8(text) });
  expect(() => fillTemplate(template)).toThrow('it is damaged');
});

test("a key that is itself a map is refused by its line, with no warning from YAML's library", () => {
  const warning = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => warning.mockRestore());
  const text = 'format: liuzhuan.flow/1\nkey: a\nstatuses:\n  - { key: b }: c\n';
  expect(() => readFlow(text, 'a.flow.yaml')).toThrow(/a\.flow\.yaml:4/);
  expect(warning).not.toHaveBeenCalled();
});

test('a deadline cannot be extended to an instant that has no date', () => {
  const extend = (until) => commandSchema.safeParse({ id: 'a', actor: 'root', action: 'extend', until });
  expect(extend(Date.parse('9999-12-31')).success).toBe(true);
  expect(extend(Number.MAX_SAFE_INTEGER).error.issues).toMatchObject([{ path: ['until'], code: 'too_big' }]);
});

test('a bare "%" in a password is refused with the way to write it', () => {
  expect(() => parseAddress('postgres://oa:100%sure@db01/office')).toThrow('as %25');
});
