import { join } from 'node:path';
import { ifPresent } from '../../store/durable.ts';
import type { Db } from '../../store/tables.ts';
import { hashOfFile, INCOMING, isContentPath, PURGING } from '../../zones/contents.ts';
import { DOCUMENT_ZONES, type DocumentZone, levelsOf, type Site, storeRoot, zoneRoot } from '../../zones/layout.ts';
import { twinKey } from '../../zones/names.ts';
import { filesWithFolders } from '../../zones/rows.ts';
import { filesBelow } from '../../zones/walk.ts';
import { FILE_EFFECTS } from './files.ts';
import { type FileFault, type Problem, problem, ZONE_IN_CHINESE } from './problem.ts';

/** What a file manager leaves in any folder that it shows. */
const LITTER = new Set(['.DS_Store', 'Thumbs.db', 'desktop.ini']);

const AT_ONCE = 500;

async function pathsOf(db: Db, zone: DocumentZone, instances: string[]): Promise<Set<string>> {
  const files = await filesWithFolders(db).where('f.zone', '=', zone).where('f.instance', 'in', instances).execute();
  return new Set(files.map(({ folder, path }) => twinKey(`${folder}/${path}`)));
}

/** The files on disk that the database did not have when it was asked about many at once. */
async function* unknownIn(db: Db, zone: DocumentZone, root: string) {
  const depth = levelsOf(zone).length;
  const files = filesBelow(root).map((names) => ({
    names,
    instance: names.length > depth ? names[depth - 1] : undefined,
  }));
  let page: { names: string[]; instance?: string }[] = [];
  const unknown = async () => {
    const paths = await pathsOf(db, zone, [...new Set(page.map(({ instance = '' }) => instance))]);
    return page.filter(({ names }) => !paths.has(twinKey(names.join('/'))));
  };
  for (const file of files) {
    // An instance's files share a page, so that its rows are read once.
    if (page.length >= AT_ONCE && file.instance !== page.at(-1)?.instance) {
      yield* await unknown();
      page = [];
    }
    page.push(file);
  }
  if (page.length > 0) yield* await unknown();
}

/** Whether a path belongs in a zone. While an instance's files are on the move, any of its own does. */
function expectedOf(db: Db, zone: DocumentZone, instance: string): Promise<(path: string) => boolean> {
  return db.transaction().execute(async (db) => {
    const queued = db.selectFrom('T_Queue').select('id').where('instance', '=', instance);
    if (await queued.where('kind', 'in', FILE_EFFECTS).executeTakeFirst())
      return (path) => path.split('/').includes(instance);
    const paths = await pathsOf(db, zone, [instance]);
    return (path) => paths.has(twinKey(path));
  });
}

async function orphan(zone: FileFault['zone'], root: string, names: string[], instance?: string): Promise<Problem[]> {
  const [path, name = ''] = [join(root, ...names), names.at(-1)];
  const content = LITTER.has(name) ? undefined : await ifPresent(hashOfFile(path));
  if (!content) return [];
  const en = `nothing accounts for this file in ${zone === 'store' ? 'Store/' : `the ${zone} zone`}: ${path}`;
  const zh = `${zone === 'store' ? 'Store/ ' : ZONE_IN_CHINESE[zone]}中有来历不明的文件：${path}`;
  return [problem(6, { en, zh }, { instance, file: { fault: 'orphaned', zone, name, content, path } })];
}

/** The files on disk that the database does not know. Content that no command has named yet is a purge's business. */
export async function orphanedFiles(site: Site, db: Db): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const names of filesBelow(storeRoot(site))) {
    if (names[0] !== INCOMING && names[0] !== PURGING && !isContentPath(names))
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
    const root = zoneRoot(site, zone);
    for await (const { names, instance } of unknownIn(db, zone, root)) {
      if (instance === undefined || !(await belongs(zone, instance, names.join('/')))) {
        problems.push(...(await orphan(zone, root, names, instance)));
      }
    }
  }
  return problems;
}
