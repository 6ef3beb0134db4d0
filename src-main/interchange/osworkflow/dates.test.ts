import { expect, test } from 'vitest';
import { instantOf } from './dates.ts';

test.each([
  '2009-10-23 13:57:00.0',
  '2009/10/23 13:57',
  '2009-10-23T05:57:00Z',
  '2009-10-23 07:57:00+02',
  '23-OCT-09 01.57.00.000000 PM',
  '23-10月-09 01.57.00.000000000 下午',
  '2009/10/23 下午 1:57:00',
  '20091023135700',
  '1256277420000',
])('%s is read as a time', (text) => {
  expect(instantOf(text, 'Asia/Shanghai')).toBe(Date.parse('2009-10-23T05:57:00Z'));
});

test.each([
  '01/02/2009',
  '2009-02-30',
  '2009-10-23 13:57:99',
  '2009-10-23 13:57 AM',
  '2009-10-23 13:57:00+99',
  '0001-01-01 00:00:00',
  '200910231357',
])('%s is not guessed at', (text) => {
  expect(instantOf(text, 'Asia/Shanghai')).toBeUndefined();
});
