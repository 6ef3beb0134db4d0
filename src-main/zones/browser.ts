import type { Selectable } from 'kysely';
import { contains } from '../store/reads/summary.ts';
import type { Db, FileTable, FolderTable } from '../store/tables.ts';
import { type DocumentZone, levelsOf } from './layout.ts';
import { folderKey } from './rows.ts';

// The zones as the database has them. No path that a person gives is ever looked up on disk.

export interface ZoneEntry {
  /** As it is on disk. */
  name: string;
  /** From the zone's root, ending with `name`. */
  path: string;
  kind: 'folder' | 'file';
  /** The real name behind an id or a GUID: a unit's, a document's title, who took a snapshot, a file's. */
  label?: string;
  /** Of a folder: of all the files below it. */
  size: number;
  files?: number;
  modifiedAt: number;
  content?: string;
  /** What an archived file is filed under. */
  department?: string;
  fileClass?: string;
  /** The instance that it is or belongs to. `label`, the names below it and the bytes are as secret as that is. */
  instance?: string;
  secrecy?: number;
  documentNumber?: string;
}

export interface ZonePage {
  entries: ZoneEntry[];
  /** The totals of the folder itself. */
  files: number;
  size: number;
  secrecy?: number;
  next?: string;
}

export interface Place {
  zone: DocumentZone;
  path: readonly string[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;
const inOrder = (one: string, other: string) => byName(one, other) || Number(one > other) - Number(one < other);
const sum = (sizes: number[]) => sizes.reduce((total, size) => total + size, 0);

const foldersIn = (db: Db, zone: DocumentZone) =>
  db
    .selectFrom('T_Folder as f')
    .leftJoin('T_Instance as i', 'i.id', 'f.instance')
    .selectAll('f')
    .select(['i.title', 'i.secrecy', 'i.documentNumber'])
    .where('f.zone', '=', zone);

type FolderRow = Selectable<FolderTable> & {
  title: string | null;
  secrecy: number | null;
  documentNumber: string | null;
};

const folderEntry = (row: FolderRow): ZoneEntry => ({
  name: row.name,
  path: row.path,
  kind: 'folder',
  label: row.title ?? undefined,
  size: row.bytes,
  files: row.files,
  modifiedAt: row.at,
  instance: row.instance ?? undefined,
  secrecy: row.secrecy ?? undefined,
  documentNumber: row.documentNumber ?? undefined,
});

const folderAt = (db: Db, { zone, path }: Place) =>
  foldersIn(db, zone)
    .where('f.parent', '=', folderKey(path.slice(0, -1)))
    .where('f.name', '=', path.at(-1) ?? '')
    .executeTakeFirst();

/** The instance's folder that a path lies in, and its files in that zone. */
async function ownerOf(db: Db, { zone, path }: Place) {
  const depth = levelsOf(zone).length;
  const home = path.length >= depth ? await folderAt(db, { zone, path: path.slice(0, depth) }) : undefined;
  if (!home?.instance) return undefined;
  const files = db.selectFrom('T_File').selectAll().where('instance', '=', home.instance).where('zone', '=', zone);
  return { home: folderEntry(home), files, below: path.slice(depth).join('/') };
}

function fileEntry({ instance, secrecy, documentNumber, path }: ZoneEntry, file: FileTable): ZoneEntry {
  return {
    ...{ instance, secrecy, documentNumber },
    name: file.path.slice(file.path.lastIndexOf('/') + 1),
    path: `${path}/${file.path}`,
    kind: 'file',
    label: file.name,
    size: file.size,
    modifiedAt: file.at,
    content: file.content,
    department: file.department ?? undefined,
    fileClass: file.fileClass ?? undefined,
  };
}

async function listWithin(db: Db, place: Place, cursor: string | undefined, limit: number) {
  const owner = await ownerOf(db, place);
  if (!owner) return undefined;
  const { home, below } = owner;
  const prefix = below && `${below}/`;
  const files = (await owner.files.execute()).filter(({ path }) => path.startsWith(prefix));
  if (files.length === 0) return undefined;
  const groups = Map.groupBy(files, ({ path }) => path.slice(prefix.length).split('/')[0] ?? '');
  const rest = [...groups]
    .filter(([name]) => cursor === undefined || inOrder(name, cursor) > 0)
    .sort(([one], [other]) => inOrder(one, other));
  const entries = rest.slice(0, limit).map(([name, members]): ZoneEntry => {
    const [first] = members as [FileTable];
    if (first.path === prefix + name) return fileEntry(home, first);
    const totals = { files: members.length, size: sum(members.map(({ size }) => size)), modifiedAt: first.at };
    return { ...home, ...totals, name, path: `${home.path}/${prefix}${name}`, label: undefined };
  });
  const next = rest.length > limit ? entries.at(-1)?.name : undefined;
  return { entries, files: files.length, size: sum(files.map(({ size }) => size)), secrecy: home.secrecy, next };
}

/** Undefined if there is no such folder. Above the instances, its cost does not grow with the folder. */
export async function zoneFolder(
  db: Db,
  { cursor, limit = 100, ...place }: Place & { cursor?: string; limit?: number },
): Promise<ZonePage | undefined> {
  const { zone, path } = place;
  if (path.length >= levelsOf(zone).length) return listWithin(db, place, cursor, limit);
  const children = foldersIn(db, zone).where('f.parent', '=', folderKey(path));
  const rows = await children
    .where('f.name', '>', cursor ?? '')
    .orderBy('f.name')
    .limit(limit + 1)
    .execute();
  const own =
    path.length > 0 ? [await folderAt(db, place)].filter((row) => row !== undefined) : await children.execute();
  if (path.length > 0 && own.length === 0) return undefined;
  return {
    entries: rows.slice(0, limit).map(folderEntry),
    files: sum(own.map(({ files }) => files)),
    size: sum(own.map(({ bytes }) => bytes)),
    next: rows.length > limit ? rows[limit - 1]?.name : undefined,
  };
}

export async function zoneFile(db: Db, place: Place): Promise<ZoneEntry | undefined> {
  const owner = await ownerOf(db, place);
  const file = await owner?.files.where('path', '=', owner.below).executeTakeFirst();
  return owner && file && fileEntry(owner.home, file);
}

export interface ZoneSearch {
  zone: DocumentZone;
  /** The reader's. Nothing above it is searched, or matching would tell what it says. */
  clearance: number;
  /** Each must be found, with the people whose names have it. */
  words: { word: string; people: string[] }[];
  instance?: string;
  cursor?: string;
  limit: number;
}

/** The folders of the instances that match, newest first. */
export async function zoneSearch(db: Db, { zone, clearance, words, instance, cursor, limit }: ZoneSearch) {
  let query = foldersIn(db, zone).where('f.instance', 'is not', null).where('i.secrecy', '<=', clearance);
  if (instance !== undefined) query = query.where('f.instance', '=', instance);
  if (cursor !== undefined) query = query.where('f.instance', '<', cursor);
  for (const { word, people } of words) {
    query = query.where(({ eb, or, exists, selectFrom }) => {
      const files = selectFrom('T_File as d').select('d.path').whereRef('d.instance', '=', 'f.instance');
      const took = selectFrom('T_Participant as p').select('p.person').whereRef('p.instance', '=', 'f.instance');
      return or([
        contains('i.title', word),
        contains('i.documentNumber', word),
        exists(files.where('d.zone', '=', zone).where(contains('d.name', word))),
        ...(people.length > 0 ? [eb('i.starter', 'in', people), exists(took.where('p.person', 'in', people))] : []),
      ]);
    });
  }
  const rows = await query
    .orderBy('f.instance', 'desc')
    .limit(limit + 1)
    .execute();
  const entries = rows.slice(0, limit).map(folderEntry);
  return { entries, next: rows.length > limit ? entries.at(-1)?.instance : undefined };
}
