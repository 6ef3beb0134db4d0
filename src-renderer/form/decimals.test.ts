import { expect, test } from 'vitest';
import { readDecimal, writeDecimal } from './decimals.ts';

test.each([
  ['1200.5', 1200.5],
  ['1,200.50', 1200.5],
  ['￥１，２００。５', 1200.5],
  [' 80 元', 80],
  ['12.', 12],
  ['.5', 0.5],
  ['-0', 0],
  ['  ', null],
])('%j reads as %j', (typed, value) => {
  expect(readDecimal(typed)).toBe(value);
});

test.each(['1,5', '12,34.5', '1e3', '0x10', '-', '.', '一百', '1234567890123456'])('%j stays as typed', (typed) => {
  expect(readDecimal(typed)).toBe(typed);
});

test('money is written to the fen, and a third decimal is shown, not rounded away', () => {
  expect(writeDecimal('money', 1234567.5)).toBe('1,234,567.50');
  expect(writeDecimal('money', 33.333)).toBe('33.333');
  expect(writeDecimal('number', 2027)).toBe('2027');
});
