import type { Db } from '../tables.ts';
import { type Paging, readPage } from './page.ts';

/** Newest first. */
export const captures = (db: Db, paging: Paging) =>
  readPage(db.selectFrom('T_Capture').selectAll(), [['id', 'id']], paging);
