import type { Db } from '../../store/tables.ts';
import { problem } from './problem.ts';
import type { Verification } from './verify.ts';

const WITHHELD = {
  en: 'a file of this document, which is above your clearance, is missing, altered or out of place',
  zh: '这份文件的密级高于你的权限，它有附件丢失、被改动或位置不对',
};

/** Leaves out the names of files that belong to documents above the reader's clearance. */
export async function withinClearance<Found extends Verification>(db: Db, clearance: number, found: Found) {
  const problems: Found['problems'] = [];
  for (const one of found.problems) {
    const { invariant, instance = '' } = one;
    const above = db.selectFrom('T_Instance').select('id').where('id', '=', instance).where('secrecy', '>', clearance);
    const isSecret = invariant === 6 && (await above.executeTakeFirst()) !== undefined;
    problems.push(isSecret ? problem(invariant, WITHHELD, { instance }) : one);
  }
  return { ...found, problems };
}
