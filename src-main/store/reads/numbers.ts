import { millisecondsInDay } from 'date-fns/constants';
import { sql } from 'kysely';
import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';
import { type Filter, matches, SUMMARY, unindexed } from './summary.ts';

/** No time zone is further than this from UTC. */
const MOST_OFFSET = millisecondsInDay;

export function counters(db: Db) {
  return db.selectFrom('T_Counter').selectAll().orderBy('year', 'desc').orderBy('company').execute();
}

export function register(db: Db, query: Filter & Paging & { series?: string; year?: number; company?: string }) {
  const { series, year, company } = query;
  let rows = db
    .selectFrom('T_Number as n')
    .innerJoin('T_Instance as i', 'i.id', 'n.instance')
    .selectAll('n')
    .select(SUMMARY)
    .where((eb) => eb.and({ 'n.series': series }))
    .where(matches(query, sql.ref('n.at')));
  // Led by the table's key, it would sort all the numbers of a series.
  if (company !== undefined) rows = rows.where(unindexed('n.company', ''), '=', company);
  if (year !== undefined) {
    rows = rows
      .where(unindexed('n.year', 0), '=', year)
      .where('n.at', '>=', Date.UTC(year, 0) - MOST_OFFSET)
      .where('n.at', '<', Date.UTC(year + 1, 0) + MOST_OFFSET);
  }
  return readPage(
    rows,
    [
      ['n.at', 'at'],
      ['n.number', 'number'],
      ['n.instance', 'instance'],
    ],
    query,
  );
}
