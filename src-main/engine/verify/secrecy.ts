import type { Db } from '../../store/tables.ts';
import type { Verification } from './verify.ts';

const WITHHELD = 'a file of this document, which is above your clearance, is missing, altered or out of place';

/** Leaves out the names of files that belong to documents above the reader's clearance. */
export async function withinClearance<Found extends Verification>(db: Db, clearance: number, found: Found) {
  const problems: Found['problems'] = [];
  for (const problem of found.problems) {
    const { invariant, instance = '' } = problem;
    const above = db.selectFrom('T_Instance').select('id').where('id', '=', instance).where('secrecy', '>', clearance);
    const isSecret = invariant === 6 && (await above.executeTakeFirst()) !== undefined;
    problems.push(isSecret ? { invariant, instance, message: WITHHELD } : problem);
  }
  return { ...found, problems };
}
