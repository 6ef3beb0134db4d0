import { encode } from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './text.ts';

const CHINESE = 'id,name,email\n1,王芳,wangfang@example.com\n';
const LATE_CHINESE = `${'1,Finished\n'.repeat(30_000)}2,已办结\n`;

test.each([
  ['nothing', '', 'utf8'],
  ['ASCII', 'id,name\n', 'utf8'],
  ['UTF-8', CHINESE, 'utf8'],
  ['UTF-8 with a mark', CHINESE, 'utf8', true],
  ['UTF-16, little end first', CHINESE, 'utf16le', true],
  ['UTF-16, big end first', CHINESE, 'utf16be', true],
  ['GBK among English keys', CHINESE, 'gbk'],
  ['GBK after 300 KB of ASCII', LATE_CHINESE, 'gbk'],
  ['UTF-8 after 300 KB of ASCII', LATE_CHINESE, 'utf8'],
  ['Windows-1252', 'id;name\n1;René Müller\n', 'cp1252'],
  ['XML that declares Big5', '<?xml version="1.0" encoding="Big5"?><a>請假</a>', 'big5'],
  ['GBK in XML that declares nothing', '<workflow name="请假"/>', 'gbk'],
])('%s is read', (_, text, encoding, addBOM = false) => {
  expect(decodeText(encode(text, encoding, { addBOM }))).toBe(text);
});
