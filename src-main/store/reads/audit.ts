import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';

export interface AuditFilter {
  actor?: string;
  from?: number;
  to?: number;
}

/** Newest first. Where the subject is an instance, the row has its title and secrecy. */
export function auditRows(db: Db, query: AuditFilter & Paging) {
  const { actor, from, to } = query;
  let rows = db
    .selectFrom('T_Audit as a')
    .leftJoin('T_Instance as i', 'i.id', 'a.subject')
    .selectAll('a')
    .select(['i.title', 'i.secrecy'])
    .where((eb) => eb.and({ 'a.actor': actor }));
  if (from !== undefined) rows = rows.where('a.at', '>=', from);
  if (to !== undefined) rows = rows.where('a.at', '<', to);
  return readPage(rows, [['a.id', 'id']], query);
}
