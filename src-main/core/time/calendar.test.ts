import { expect, test } from 'vitest';
import { addSpan, dateIn, dayOf, hasDataFor, nationalCalendar } from './calendar.ts';

const china = { calendar: nationalCalendar(), timeZone: 'Asia/Shanghai' };
const later = (where, from, workingDays, direction) =>
  new Date(addSpan(where, Date.parse(from), { workingDays }, direction)).toISOString();

test('fixed holidays count in a year with no data, unless an admin says otherwise', () => {
  expect([2026, 2099].map((year) => hasDataFor(china.calendar, year))).toEqual([true, false]);
  expect(dayOf(china.calendar, '2099-10-01').working).toBe(false);
  expect(dayOf({ '2099-10-01': { working: true } }, '2099-10-01').working).toBe(true);
});

test('working days skip holidays and count make-up days, in both directions', () => {
  expect(later(china, '2025-09-30T10:00:00+08:00', 3)).toBe('2025-10-11T02:00:00.000Z');
  expect(later(china, '2025-10-09T01:00:00+08:00', 2, -1)).toBe('2025-09-28T17:00:00.000Z');
});

test('the time of day is kept across a change of daylight saving', () => {
  expect(later({ calendar: {}, timeZone: 'Europe/Berlin' }, '2026-03-27T10:00:00+01:00', 1)).toBe(
    '2026-03-30T08:00:00.000Z',
  );
});

test("the date is the workspace's own", () => {
  const instant = Date.parse('2026-12-31T16:00:00Z');
  expect([dateIn('Asia/Shanghai', instant - 1), dateIn('Asia/Shanghai', instant), dateIn('UTC', instant)]).toEqual([
    '2026-12-31',
    '2027-01-01',
    '2026-12-31',
  ]);
});
