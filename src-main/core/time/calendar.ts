import { TZDate } from '@date-fns/tz';
import holidayData from 'chinese-days/dist/chinese-days.json' with { type: 'json' };
import { addDays } from 'date-fns/addDays';
import { lightFormat } from 'date-fns/lightFormat';
import { z } from 'zod';
import type { Span } from '../flow/schema.ts';
import { nameSchema } from '../names.ts';

export const DEFAULT_TIME_ZONE = 'Asia/Shanghai';

export const timeZoneSchema = z.string().refine((zone) => !Number.isNaN(new TZDate(0, zone).getHours()), {
  message: 'not a time zone; write one such as Asia/Shanghai',
});

export const calendarDaySchema = z.strictObject({ working: z.boolean(), name: nameSchema.optional() });
export type CalendarDay = z.infer<typeof calendarDaySchema>;

/** The days, by `YYYY-MM-DD`, that differ from Monday to Friday: holidays and make-up days. */
export type Calendar = Readonly<Record<string, CalendarDay>>;

/** Holidays by law on the same date each year, which count even in a year whose arrangement is not yet known. */
const FIXED_HOLIDAYS: Readonly<Record<string, string>> = {
  '01-01': '元旦',
  '05-01': '劳动节',
  '05-02': '劳动节',
  '10-01': '国庆节',
  '10-02': '国庆节',
  '10-03': '国庆节',
};

/** China's published holidays and make-up days, which a new workspace starts from. */
export function nationalCalendar(): Calendar {
  const days = (source: Record<string, string>, working: boolean) =>
    Object.entries(source).map(([date, names]) => [date, { working, name: names.split(',')[1] }] as const);
  return Object.fromEntries([...days(holidayData.holidays, false), ...days(holidayData.workdays, true)]);
}

export function dayOf(calendar: Calendar, date: string): CalendarDay {
  const listed = calendar[date];
  if (listed) return listed;
  const name = FIXED_HOLIDAYS[date.slice(5)];
  return name ? { working: false, name } : { working: new Date(date).getUTCDay() % 6 !== 0 };
}

export const hasDataFor = (calendar: Calendar, year: number): boolean =>
  Object.keys(calendar).some((date) => date.startsWith(`${year}-`));

const QUARTER_HOUR = 900_000;
let latest = { quarter: Number.NaN, timeZone: '', date: '' };

/** `YYYY-MM-DD` there. Every start asks, and every zone's midnight is on a quarter hour, so the last answer is kept. */
export function dateIn(timeZone: string, instant: number): string {
  const quarter = Math.floor(instant / QUARTER_HOUR);
  if (latest.quarter !== quarter || latest.timeZone !== timeZone) {
    latest = { quarter, timeZone, date: lightFormat(new TZDate(instant, timeZone), 'yyyy-MM-dd') };
  }
  return latest.date;
}

export const timeIn = (timeZone: string, instant: number): string =>
  lightFormat(new TZDate(instant, timeZone), 'yyyy-MM-dd HH:mm:ss');

/** The last millisecond of a `YYYY-MM-DD` there. */
export function endOfDate(timeZone: string, date: string): number {
  const day = new Date(date);
  return new TZDate(day.getUTCFullYear(), day.getUTCMonth(), day.getUTCDate() + 1, timeZone).getTime() - 1;
}

export function addSpan(
  { calendar, timeZone }: { calendar: Calendar; timeZone: string },
  instant: number,
  span: Span,
  direction: 1 | -1 = 1,
): number {
  if ('hours' in span) return instant + direction * Math.round(span.hours * 3_600_000);
  let day = new TZDate(instant, timeZone);
  for (let left = span.workingDays; left > 0; ) {
    day = addDays(day, direction);
    if (dayOf(calendar, lightFormat(day, 'yyyy-MM-dd')).working) left--;
  }
  return day.getTime();
}
