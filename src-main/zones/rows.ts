import { hash } from 'node:crypto';
import { bulkDelete, bulkInsert, type Session } from '../store/bulk.ts';
import type { ZoneName } from '../store/settings.ts';
import type { Db, FileTable } from '../store/tables.ts';
import { instanceSegments } from './layout.ts';
import type { FileEffect, Plan } from './plan.ts';

const COLUMNS = ['instance', 'zone', 'path', 'name', 'content', 'size', 'department', 'fileClass', 'at'] as const;

const INSTANCES_AT_ONCE = 200;

const deleteFiles = bulkDelete('T_File', ['instance', 'zone', 'path']);
const insertFiles = bulkInsert('T_File', [...COLUMNS]);

/** A path can be longer than a server lets a key be. */
export const folderKey = (path: readonly string[]): string => hash('sha256', path.join('/')).slice(0, 32);

const bytesOf = (files: readonly FileTable[]) => files.reduce((sum, { size }) => sum + size, 0);

async function recount({ db }: Session, zone: ZoneName, effect: FileEffect, { add, remove }: Plan, at: number) {
  const [files, bytes] = [add.length - remove.length, bytesOf(add) - bytesOf(remove)];
  const segments = instanceSegments(zone, effect.instance, effect.place);
  for (const [depth, name] of segments.entries()) {
    const key = { zone, parent: folderKey(segments.slice(0, depth)), name };
    const { numUpdatedRows } = await db
      .updateTable('T_Folder')
      .set((row) => ({ files: row('files', '+', files), bytes: row('bytes', '+', bytes), at }))
      .where((row) => row.and(key))
      .executeTakeFirstOrThrow();
    if (files > 0 && numUpdatedRows === 0n) {
      const instance = depth === segments.length - 1 ? effect.instance : null;
      const path = segments.slice(0, depth + 1).join('/');
      await db
        .insertInto('T_Folder')
        .values({ ...key, path, instance, files, bytes, at })
        .execute();
    } else if (files < 0) {
      await db
        .deleteFrom('T_Folder')
        .where((row) => row.and({ ...key, files: 0 }))
        .execute();
    }
  }
}

/** Records a plan that has been carried out, and keeps the totals of the folders above its files. */
export async function recordPlan(session: Session, effect: FileEffect, { add, remove }: Plan, at: number) {
  await deleteFiles(
    session,
    remove.map(({ instance, zone, path }) => [instance, zone, path]),
  );
  await insertFiles(
    session,
    add.map((file) => COLUMNS.map((column) => file[column]) as never),
  );
  for (const zone of new Set([...add, ...remove].map((file) => file.zone))) {
    const within = (files: FileTable[]) => files.filter((file) => file.zone === zone);
    await recount(session, zone, effect, { add: within(add), remove: within(remove) }, at);
  }
}

/** Each file in a zone, with the path of its instance's folder there. */
export const filesWithFolders = (db: Db) =>
  db
    .selectFrom('T_File as d')
    .innerJoin('T_Folder as f', (on) => on.onRef('d.instance', '=', 'f.instance').onRef('d.zone', '=', 'f.zone'))
    .select(['d.zone', 'f.path as folder', 'd.path', 'd.content']);

export async function* placedFiles(db: Db) {
  for (let after = ''; ; ) {
    const instances = db.selectFrom('T_File').select('instance').distinct().where('instance', '>', after);
    const last = (await instances.orderBy('instance').limit(INSTANCES_AT_ONCE).execute()).at(-1)?.instance;
    if (last === undefined) return;
    yield* await filesWithFolders(db).where('d.instance', '>', after).where('d.instance', '<=', last).execute();
    after = last;
  }
}

export const hasPlacedFiles = async (db: Db): Promise<boolean> =>
  (await db.selectFrom('T_File').select('instance').orderBy('instance').limit(1).executeTakeFirst()) !== undefined;
