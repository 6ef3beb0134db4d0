import { TZDate, tz } from '@date-fns/tz';
import { differenceInCalendarDays, format, formatDistanceStrict, parseISO } from 'date-fns';
import { enGB, zhCN } from 'date-fns/locale';
import { createContext, use, useMemo } from 'react';
import { create } from 'zustand';
import { useLanguage } from './preferences.ts';
import { useSession } from './session.ts';
import { useCommon } from './strings.ts';

const DAYS_WITHOUT_YEAR = 90;

const useRealTime = create<number>(() => Date.now());
setInterval(() => useRealTime.setState(Date.now(), true), 60_000);

/** The stepper's clock, for all that is drawn within it. */
export const ClockContext = createContext<number | undefined>(undefined);

/** The time, redrawn each minute. */
export function useNow(): number {
  const real = useRealTime();
  return use(ClockContext) ?? real;
}

/** Instants as the workspace's time zone reads them, whatever this computer's is. */
export function useTime() {
  const { timeZone } = useSession().workspace;
  const language = useLanguage();
  const common = useCommon();
  const clock = use(ClockContext);
  return useMemo(() => {
    const locale = language === 'zh' ? zhCN : enGB;
    const local = (at: number) => new TZDate(at, timeZone);
    const write = (at: number, pattern: string) => format(local(at), pattern, { locale });
    return {
      format: write,
      date: (at: number) => write(at, 'yyyy-MM-dd'),
      dateTime: (at: number) => write(at, 'yyyy-MM-dd HH:mm'),
      clock: (at: number) => write(at, 'HH:mm:ss'),
      /** As short as is still unambiguous, for lists. */
      brief(at: number) {
        const now = local(clock ?? Date.now());
        const daysAgo = differenceInCalendarDays(now, local(at));
        if (daysAgo === 0) return common('time.today', { time: write(at, 'HH:mm') });
        if (daysAgo === 1) return common('time.yesterday', { time: write(at, 'HH:mm') });
        if (Math.abs(daysAgo) > DAYS_WITHOUT_YEAR) return write(at, 'yyyy-MM-dd');
        return write(at, language === 'zh' ? 'M月d日 HH:mm' : 'd MMM HH:mm');
      },
      span: (milliseconds: number) => formatDistanceStrict(0, milliseconds, { locale }),
      iso: (at: number) => write(at, `yyyy-MM-dd'T'HH:mm:ss${at % 1000 ? '.SSS' : ''}xxx`),
      /** The instant of a `YYYY-MM-DD HH:mm`. */
      instantOf: (typed: string) => parseISO(typed, { in: tz(timeZone) }).getTime(),
      /** The instant at which a `YYYY-MM-DD` day begins, or the day `daysLater` after it. */
      startOfDay(day: string, daysLater = 0) {
        const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
        return new TZDate(year, month - 1, date + daysLater, timeZone).getTime();
      },
    };
  }, [timeZone, language, common, clock]);
}
