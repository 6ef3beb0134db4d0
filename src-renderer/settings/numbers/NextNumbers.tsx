import { formatNumber, type Series } from '../../../src-main/core/numbers.ts';
import type { Outputs } from '../../shared/api.ts';
import { useDirectory } from '../../shared/directory.ts';
import { useNow, useTime } from '../../shared/time.ts';

export type SeriesInUse = Outputs['numbers']['series'][number];

const MOST_SHOWN = 4;

export const useThisYear = (): number => Number(useTime().format(useNow(), 'yyyy'));

/** The number that each of the series' counters would give today. */
export function NextNumbers({ series, counters = [] }: { series: Series; counters?: SeriesInUse['counters'] }) {
  const year = useThisYear();
  const companies = useDirectory().units.filter(({ kind }) => kind === 'company');
  const shown = companies.length > 0 ? companies.slice(0, series.perCompany ? MOST_SHOWN : 1) : [undefined];
  return (
    <ul className="lz-next-numbers">
      {shown.map((unit) => {
        const counted = series.perCompany ? (unit?.id ?? '') : '';
        const isIt = (one: { year: number; company?: string }) => one.year === year && (one.company ?? '') === counted;
        const last = counters.find(isIt)?.last;
        const number = last ? last + 1 : (series.starts?.find(isIt)?.number ?? 1);
        const company = unit?.shortName ?? unit?.name ?? '';
        return <li key={counted}>{formatNumber(series, { company, year, number })}</li>;
      })}
      {series.perCompany && companies.length > MOST_SHOWN && <li>…</li>}
    </ul>
  );
}
