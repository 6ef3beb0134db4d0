import { join } from 'node:path';
import { ifPresent } from '../../store/durable.ts';
import type { Db } from '../../store/tables.ts';
import { hashOfFile, INCOMING, isContentPath } from '../../zones/contents.ts';
import { DOCUMENT_ZONES, type DocumentZone, levelsOf, type Site, storeRoot, zoneRoot } from '../../zones/layout.ts';
import { twinKey } from '../../zones/names.ts';
import { filesBelow } from '../../zones/walk.ts';
import { FILE_EFFECTS } from './files.ts';
import type { FileFault, Problem } from './problem.ts';

/** What a file manager leaves in any folder that it shows. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

/** Whether a path belongs in a zone. While an instance's files are on the move, any of its own does. */
function expectedOf(db: Db, zone: DocumentZone, instance: string): Promise<(path: string) => boolean> {
  return db.transaction().execute(async (db) => {
    const queued = db.selectFrom('T_Queue').select('id').where('instance', '=', instance);
    if (await queued.where('kind', 'in', FILE_EFFECTS).executeTakeFirst())
      return (path) => path.split('/').includes(instance);
    const files = await db
      .selectFrom('T_Folder as f')
      .innerJoin('T_File as d', (on) => on.onRef('d.instance', '=', 'f.instance').onRef('d.zone', '=', 'f.zone'))
      .select(['f.path as folder', 'd.path'])
      .where('f.zone', '=', zone)
      .where('f.instance', '=', instance)
      .execute();
    const paths = new Set(files.map(({ folder, path }) => twinKey(`${folder}/${path}`)));
    return (path) => paths.has(twinKey(path));
  });
}

async function orphan(zone: FileFault['zone'], root: string, names: string[], instance?: string): Promise<Problem[]> {
  const [path, name = ''] = [join(root, ...names), names.at(-1)];
  const content = LITTER.has(name) ? undefined : await ifPresent(hashOfFile(path));
  if (!content) return [];
  const message = `nothing accounts for this file in ${zone === 'store' ? 'Store/' : `the ${zone} zone`}: ${path}`;
  return [{ invariant: 6, instance, message, file: { fault: 'orphaned', zone, name, content, path } }];
}

/** The files on disk that the database does not know. Content that no command has named yet is a purge's business. */
export async function orphanedFiles(site: Site, db: Db): Promise<Problem[]> {
  const problems: Problem[] = [];
  for await (const names of filesBelow(storeRoot(site))) {
    if (names[0] !== INCOMING && !isContentPath(names))
      problems.push(...(await orphan('store', storeRoot(site), names)));
  }
  let expected = (_path: string) => false;
  /** Asked again before any file is called an orphan, since a running engine may have placed it meanwhile. */
  const belongs = async (zone: DocumentZone, instance: string, path: string) => {
    if (!expected(path)) expected = await expectedOf(db, zone, instance);
    return expected(path);
  };
  for (const zone of DOCUMENT_ZONES) {
    expected = () => false;
    const [root, depth] = [zoneRoot(site, zone), levelsOf(zone).length];
    for await (const names of filesBelow(root)) {
      const instance = names.length > depth ? names[depth - 1] : undefined;
      if (instance === undefined || !(await belongs(zone, instance, names.join('/')))) {
        problems.push(...(await orphan(zone, root, names, instance)));
      }
    }
  }
  return problems;
}
