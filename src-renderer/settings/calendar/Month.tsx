import type { KeyboardEvent } from 'react';
import { type Calendar, dayOf } from '../../../src-main/core/time/calendar.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';
import { kindOfDay, shift, weekdayOf } from './days.ts';
import { holidayIn } from './holidays.ts';

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

interface MonthProps {
  calendar: Calendar;
  days: string[];
  today: string;
  onChoose(date: string): void;
}

/** Tab stops once in a month; the arrow keys move between days, and on into the next month. */
export function Month({ calendar, days, today, onChoose }: MonthProps) {
  const t = useT();
  const common = useCommon();
  const time = useTime();
  const write = (date: string, pattern: string) => time.format(time.startOfDay(date), pattern);
  const language = useLanguage();
  const nameOf = (date: string) => holidayIn(language, dayOf(calendar, date).name);
  const [first = today] = days;
  const week = [1, 2, 3, 4, 5, 6, 7].map((weekday) => shift(first, weekday - weekdayOf(first)));
  const holidays = [
    ...new Set(days.filter((date) => !dayOf(calendar, date).working).flatMap((date) => nameOf(date) ?? [])),
  ].join(common('separator'));

  function move(event: KeyboardEvent, date: string) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    document.getElementById(`day-${shift(date, step)}`)?.focus();
  }

  return (
    <div className="lz-panel lz-month">
      <div className="lz-month-head">
        <h3>{write(first, 'LLLL')}</h3>
        <small className="lz-faint" title={holidays}>
          {holidays}
        </small>
      </div>
      <div className="lz-month-days">
        {week.map((date) => (
          <small key={date} aria-hidden className="lz-faint">
            {write(date, 'EEEEEE')}
          </small>
        ))}
        {days.map((date) => {
          const kind = kindOfDay(calendar, date);
          const label = [write(date, language === 'zh' ? 'M月d日' : 'd LLLL'), nameOf(date), t(`calendar.${kind}`)]
            .filter(Boolean)
            .join(' ');
          return (
            <button
              key={date}
              id={`day-${date}`}
              type="button"
              data-kind={kind}
              title={label}
              aria-label={label}
              aria-current={date === today ? 'date' : undefined}
              tabIndex={date === first ? 0 : -1}
              style={{ gridColumn: weekdayOf(date) }}
              onClick={() => onChoose(date)}
              onKeyDown={(event) => move(event, date)}
            >
              {Number(date.slice(8))}
            </button>
          );
        })}
      </div>
    </div>
  );
}
