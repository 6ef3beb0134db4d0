import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';
import { contains } from './summary.ts';

interface AuditFilter {
  actor?: string;
  /** Words of the action, the subject or the credential. */
  search?: string;
  from?: number;
  to?: number;
}

/** Newest first. Where the subject is an instance, the row has its title and secrecy. */
export function audit(db: Db, query: AuditFilter & Paging) {
  const { actor, search = '', from, to } = query;
  let rows = db
    .selectFrom('T_Audit as a')
    .leftJoin('T_Instance as i', 'i.id', 'a.subject')
    .selectAll('a')
    .select(['i.title', 'i.secrecy'])
    .where((eb) => eb.and({ 'a.actor': actor }));
  if (from !== undefined) rows = rows.where('a.at', '>=', from);
  if (to !== undefined) rows = rows.where('a.at', '<', to);
  for (const word of search.match(/\S+/g) ?? [])
    rows = rows.where((eb) => eb.or(['a.action', 'a.subject', 'a.credential'].map((column) => contains(column, word))));
  return readPage(rows, [['a.id', 'id']], query);
}
