import Big from 'big.js';
import { evaluate, FeelFunction } from 'feelin';

/** The name that compiled expressions call for `+ - * /`. No field can have it: keys do not start with `_`. */
export const ARITHMETIC = '_arithmetic';

const OPERATIONS = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div' } as const;
export const isExactOperator = (operator: string): boolean => operator in OPERATIONS;

const isNumber = (value: unknown): value is number => Number.isFinite(value);

function arithmetic(operator: keyof typeof OPERATIONS, left: unknown, right: unknown): unknown {
  if (left === null || right === null) return null;
  if (!isNumber(left) || !isNumber(right)) return evaluate(`left ${operator} right`, { left, right }).value;
  return operator === '/' && right === 0 ? null : new Big(left)[OPERATIONS[operator]](right).toNumber();
}

/** As in a spreadsheet, empty cells are left out. Anything else that is not a number gives null. */
function overNumbers(reduce: (numbers: number[]) => Big | null): FeelFunction {
  const apply = (...values: unknown[]) => {
    const filled = values.flat().filter((value) => value !== null && value !== undefined);
    return filled.every(isNumber) ? (reduce(filled)?.toNumber() ?? null) : null;
  };
  return new FeelFunction(apply, ['...list']);
}

function rounding(mode: Big.RoundingMode): FeelFunction {
  const apply = (n: unknown, scale: unknown) =>
    isNumber(n) && Number.isInteger(scale) ? new Big(n).round(scale as number, mode).toNumber() : null;
  return new FeelFunction(apply, ['n', 'scale']);
}

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum.plus(number), new Big(0));

/** feelin computes in binary floats. These stand in for its own, so that 0.1 + 0.2 is 0.3. */
export const DECIMAL_FUNCTIONS: Readonly<Record<string, FeelFunction>> = {
  [ARITHMETIC]: new FeelFunction(arithmetic, ['operator', 'left', 'right']),
  sum: overNumbers(total),
  mean: overNumbers((numbers) => (numbers.length > 0 ? total(numbers).div(numbers.length) : null)),
  product: overNumbers((numbers) => (numbers.length > 0 ? numbers.reduce((all, n) => all.times(n), new Big(1)) : null)),
  decimal: rounding(Big.roundHalfEven),
  'round half up': rounding(Big.roundHalfUp),
  'round up': rounding(Big.roundUp),
  'round down': rounding(Big.roundDown),
};
