import { duration, FeelDuration } from 'feelin';

/** In months or in seconds, whichever its kind counts. */
const sizeOf = ({ years, months, days, hours, minutes, seconds }: FeelDuration) =>
  (years ?? 0) * 12 + (months ?? 0) + (((days ?? 0) * 24 + (hours ?? 0)) * 60 + (minutes ?? 0)) * 60 + (seconds ?? 0);

function resized({ yearsMonths }: FeelDuration, size: number): FeelDuration | null {
  const [sign, amount] = [size < 0 ? '-' : '', Math.abs(size)];
  return duration(yearsMonths ? `${sign}P${Math.trunc(amount)}M` : `${sign}PT${Math.round(amount)}S`);
}

/** feelin cannot multiply or divide a duration, as in `from + days * duration("P1D")`. Null for other operands. */
export function scaled(operator: '*' | '/', left: unknown, right: unknown): FeelDuration | number | null {
  if (!(left instanceof FeelDuration))
    return operator === '*' && right instanceof FeelDuration ? scaled('*', right, left) : null;
  if (typeof right === 'number') {
    if (operator === '*') return resized(left, sizeOf(left) * right);
    return right === 0 ? null : resized(left, sizeOf(left) / right);
  }
  const isAlike = operator === '/' && right instanceof FeelDuration && right.yearsMonths === left.yearsMonths;
  return isAlike && sizeOf(right) !== 0 ? sizeOf(left) / sizeOf(right) : null;
}
