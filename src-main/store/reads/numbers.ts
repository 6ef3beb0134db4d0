import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';
import { type Filter, matches, SUMMARY } from './summary.ts';

export function counters(db: Db) {
  return db.selectFrom('T_Counter').selectAll().orderBy('year', 'desc').orderBy('company').execute();
}

export function register(db: Db, query: Filter & Paging & { series?: string; year?: number; company?: string }) {
  const { series, year, company } = query;
  return readPage(
    db
      .selectFrom('T_Number as n')
      .innerJoin('T_Instance as i', 'i.id', 'n.instance')
      .selectAll('n')
      .select(SUMMARY)
      .where((eb) => eb.and({ 'n.series': series, 'n.year': year, 'n.company': company }))
      .where(matches(query, 'n.at')),
    [
      ['n.at', 'at'],
      ['n.number', 'number'],
      ['n.instance', 'instance'],
    ],
    query,
  );
}
