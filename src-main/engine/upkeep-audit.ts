import { randomInt } from 'node:crypto';
import { closeDb, openSqlite } from '../store/dialects/sqlite.ts';
import { withServer } from '../store/server-workspace.ts';
import type { Db } from '../store/tables.ts';
import { databaseFile } from '../store/workspace.ts';
import { messageOf } from '../store/workspace-error.ts';
import type { Site } from '../zones/layout.ts';
import { type AuditNote, auditRow } from './audit.ts';

async function append({ dir, settings: { database } }: Site, note: AuditNote): Promise<void> {
  const at = Date.now();
  // An engine's numbers begin at each millisecond's first.
  const row = auditRow(at * 1_000 + randomInt(500, 1_000), at, note);
  const insert = (db: Db) => db.insertInto('T_Audit').values(row).execute();
  if (database) return void (await withServer(database, ({ writer }) => insert(writer)));
  const { reader, writer } = openSqlite(databaseFile(dir));
  await closeDb(reader);
  await insert(writer).finally(() => closeDb(writer));
}

/**
 * Adds to the audit list from outside the engine, whether or not one runs. The work is done by then, and a backup must
 * not be lost because the database cannot be written, so a failure is not thrown: it gives its cause.
 */
export const auditUpkeep = (site: Site, note: AuditNote): Promise<string | undefined> =>
  append(site, note).then(() => undefined, messageOf);
