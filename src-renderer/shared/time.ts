import { TZDate } from '@date-fns/tz';
import { differenceInCalendarDays, format, formatDistanceStrict } from 'date-fns';
import { enGB, zhCN } from 'date-fns/locale';
import { useMemo } from 'react';
import { create } from 'zustand';
import { useLanguage } from './preferences.ts';
import { useSession } from './session.ts';
import { useCommon } from './strings.ts';

const DAYS_WITHOUT_YEAR = 90;

/** The time, redrawn each minute. */
export const useNow = create<number>(() => Date.now());
setInterval(() => useNow.setState(Date.now(), true), 60_000);

/** Instants as the workspace's time zone reads them, whatever this computer's is. */
export function useTime() {
  const { timeZone } = useSession().workspace;
  const language = useLanguage();
  const common = useCommon();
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
        const now = local(Date.now());
        const daysAgo = differenceInCalendarDays(now, local(at));
        if (daysAgo === 0) return common('time.today', { time: write(at, 'HH:mm') });
        if (daysAgo === 1) return common('time.yesterday', { time: write(at, 'HH:mm') });
        if (Math.abs(daysAgo) > DAYS_WITHOUT_YEAR) return write(at, 'yyyy-MM-dd');
        return write(at, language === 'zh' ? 'M月d日 HH:mm' : 'd MMM HH:mm');
      },
      span: (milliseconds: number) => formatDistanceStrict(0, milliseconds, { locale }),
      /** The instant at which a `YYYY-MM-DD` day begins, or the day `daysLater` after it. */
      startOfDay(day: string, daysLater = 0) {
        const [year = 0, month = 1, date = 1] = day.split('-').map(Number);
        return new TZDate(year, month - 1, date + daysLater, timeZone).getTime();
      },
    };
  }, [timeZone, language, common]);
}
