import { type Calendar, dayOf } from '../../../src-main/core/time/calendar.ts';

const DAY_MS = 86_400_000;

export const DAY_KINDS = ['working', 'weekend', 'holiday', 'makeUp'] as const;
export type DayKind = (typeof DAY_KINDS)[number];

export const shift = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export const lengthOf = (first: string, last: string): number => (Date.parse(last) - Date.parse(first)) / DAY_MS + 1;

export const daysFrom = (first: string, last: string): string[] =>
  Array.from({ length: lengthOf(first, last) }, (_, index) => shift(first, index));

/** From 1 for Monday to 7 for Sunday. */
export const weekdayOf = (date: string): number => new Date(date).getUTCDay() || 7;

export function kindOfDay(calendar: Calendar, date: string): DayKind {
  const { working, name } = dayOf(calendar, date);
  if (working) return weekdayOf(date) > 5 ? 'makeUp' : 'working';
  return name || calendar[date] ? 'holiday' : 'weekend';
}
