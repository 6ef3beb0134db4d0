import Big from 'big.js';
import { evaluate, FeelFunction } from 'feelin';
import { scaled } from './durations.ts';
import { filled } from './lists.ts';

/** The name that compiled expressions call for an operator. No field can have it: keys do not start with `_`. */
export const ARITHMETIC = '_arithmetic';

const OPERATIONS = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '**': 'pow', '^': 'pow' } as const;
export const isExactOperator = (operator: string): boolean => operator in OPERATIONS;

/** Of a power or a rounding. Beyond it, the digits take long to work out, and a number cannot hold them. */
const MOST_PLACES = 400;

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isFewPlaces = (value: unknown): value is number =>
  Number.isInteger(value) && Math.abs(Number(value)) <= MOST_PLACES;

/** feelin reads `1e3` as 1. */
export const plainNumber = (literal: string): string => literal.replace(/(?<![\d.])\d+(?=e)/i, '$&.0');

function arithmetic(operator: keyof typeof OPERATIONS, left: unknown, right: unknown): unknown {
  if (left === null || right === null) return null;
  const areNumbers = isNumber(left) && isNumber(right);
  if (!areNumbers && (operator === '*' || operator === '/')) return scaled(operator, left, right);
  if (!areNumbers || (OPERATIONS[operator] === 'pow' && !(isFewPlaces(right) && right >= 0)))
    return evaluate(`left ${operator} right`, { left, right }).value;
  return operator === '/' && right === 0 ? null : new Big(left)[OPERATIONS[operator]](right).toNumber();
}

/** It has the divisor's sign. */
function modulo(dividend: unknown, divisor: unknown): number | null {
  if (!isNumber(dividend) || !isNumber(divisor) || divisor === 0) return null;
  return new Big(dividend).mod(divisor).plus(divisor).mod(divisor).toNumber();
}

/** Anything but numbers and empty cells gives null. */
function overNumbers(reduce: (numbers: number[]) => Big | null): FeelFunction {
  const apply = (...values: unknown[]) => {
    const numbers = filled(values);
    return numbers.every(isNumber) ? (reduce(numbers)?.toNumber() ?? null) : null;
  };
  return new FeelFunction(apply, ['...list']);
}

function rounding(modeFor: (n: Big, scale: number) => Big.RoundingMode): FeelFunction {
  const apply = (n: unknown, scale: unknown = 0) =>
    isNumber(n) && isFewPlaces(scale) ? new Big(n).round(scale, modeFor(new Big(n), scale)).toNumber() : null;
  return new FeelFunction(apply, ['n', 'scale']);
}

const isHalfway = (n: Big, scale: number) =>
  n
    .abs()
    .mod(`1e${-scale}`)
    .eq(`5e${-scale - 1}`);
const total = (numbers: number[]) => numbers.reduce((sum, number) => sum.plus(number), new Big(0));
const mean = (numbers: number[]) => (numbers.length > 0 ? total(numbers).div(numbers.length) : null);
const middleOf = (numbers: number[]) =>
  numbers.toSorted((a, b) => a - b).slice((numbers.length - 1) >> 1, (numbers.length >> 1) + 1);

/** feelin computes in binary floats. These stand in for its own, so that 0.1 + 0.2 is 0.3. */
export const DECIMAL_FUNCTIONS: Readonly<Record<string, FeelFunction>> = {
  [ARITHMETIC]: new FeelFunction(arithmetic, ['operator', 'left', 'right']),
  modulo: new FeelFunction(modulo, ['dividend', 'divisor']),
  sum: overNumbers(total),
  mean: overNumbers(mean),
  median: overNumbers((numbers) => mean(middleOf(numbers))),
  product: overNumbers((numbers) => (numbers.length > 0 ? numbers.reduce((all, n) => all.times(n), new Big(1)) : null)),
  decimal: rounding(() => Big.roundHalfEven),
  floor: rounding((n) => (n.lt(0) ? Big.roundUp : Big.roundDown)),
  ceiling: rounding((n) => (n.lt(0) ? Big.roundDown : Big.roundUp)),
  'round half up': rounding(() => Big.roundHalfUp),
  'round half down': rounding((n, scale) => (isHalfway(n, scale) ? Big.roundDown : Big.roundHalfUp)),
  'round up': rounding(() => Big.roundUp),
  'round down': rounding(() => Big.roundDown),
};
