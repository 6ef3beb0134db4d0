import { existsSync } from 'node:fs';
import { open, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { sql } from 'kysely';
import { closeDb, openSqliteReader } from '../store/dialects/sqlite.ts';
import { ifPresent, makeFolder, replaceFile, syncFolder } from '../store/durable.ts';
import { parseSettings, readSettings, type Settings, writeSettings } from '../store/settings.ts';
import { databaseFile, inspectWorkspace } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { hashOfFile, INCOMING, isContentPath } from '../zones/contents.ts';
import { contentPath, DOCUMENT_ZONES, filesRoot, type Site, storeRoot, zoneRoot } from '../zones/layout.ts';
import { copyDurably, linkOrCopy } from '../zones/place.ts';
import { asUpkeep } from '../zones/upkeep.ts';
import { filesBelow } from '../zones/walk.ts';

/** In place of the settings, so that no engine opens a backup and changes it. Written last. */
const MANIFEST = 'backup.json';
const EXTENSIONS = 'extensions';
const AT_ONCE = 500;

export interface Copy {
  folder: string;
  /** What `Store/` holds. */
  contents: number;
  bytes: number;
  /** False where the database is on a server. */
  database: boolean;
  /** The paths, in `Store/`, of the content that is missing or does not match its hash. */
  damaged: string[];
}

const isWithin = (path: string, folder: string) => `${path}${sep}`.startsWith(`${folder}${sep}`);

/** Copies files from one site to another. Those that are links to one file stay so, where the target can link. */
class Copier {
  readonly copy: Copy;
  readonly #from: Site;
  readonly #to: Site;
  readonly #copies = new Map<string, string>();
  readonly #folders = new Set<string>();

  constructor(from: Site, to: Site) {
    this.#from = from;
    this.#to = to;
    this.copy = { folder: to.dir, contents: 0, bytes: 0, database: !from.settings.database, damaged: [] };
  }

  async #makeRoom(target: string): Promise<void> {
    if (!this.#folders.has(dirname(target))) await makeFolder(dirname(target));
    this.#folders.add(dirname(target));
  }

  /** Gives the file's size. A running engine may have taken it away. */
  async #file(source: string, target: string): Promise<number | undefined> {
    const status = await ifPresent(stat(source, { bigint: true }));
    if (!status) return undefined;
    await this.#makeRoom(target);
    const identity = `${status.dev} ${status.ino} ${status.mtimeNs}`;
    const earlier = this.#copies.get(identity);
    await (earlier ? linkOrCopy(earlier, target) : copyDurably(source, target, Number(status.mode))).catch((error) => {
      if (existsSync(source)) throw error;
    });
    if (status.nlink > 1 && existsSync(target)) this.#copies.set(identity, target);
    return Number(status.size);
  }

  async tree(rootOf: (site: Site) => string): Promise<void> {
    const [from, to] = [rootOf(this.#from), rootOf(this.#to)];
    await makeFolder(to);
    for await (const names of filesBelow(from)) await this.#file(join(from, ...names), join(to, ...names));
  }

  async store(): Promise<void> {
    const [from, to] = [storeRoot(this.#from), storeRoot(this.#to)];
    await makeFolder(to);
    for await (const names of filesBelow(from)) {
      if (names[0] === INCOMING) continue;
      const size = await this.#file(join(from, ...names), join(to, ...names));
      if (size === undefined || !isContentPath(names)) continue;
      this.copy.contents++;
      this.copy.bytes += size;
      if ((await hashOfFile(join(to, ...names))) !== names[1]) this.copy.damaged.push(join(from, ...names));
    }
  }

  /** The zones as the copied database has them, whatever the engine has done to the real ones since. */
  async derivedZones(): Promise<void> {
    const db = openSqliteReader(databaseFile(this.#to.dir));
    try {
      const placed = db
        .selectFrom('T_File as d')
        .innerJoin('T_Folder as f', (on) => on.onRef('d.instance', '=', 'f.instance').onRef('d.zone', '=', 'f.zone'))
        .select(['d.zone', 'f.path as folder', 'd.path', 'd.content']);
      for (const zone of DOCUMENT_ZONES) await makeFolder(zoneRoot(this.#to, zone));
      for await (const { zone, folder, path, content } of placed.stream(AT_ONCE)) {
        const [target, stored] = [join(zoneRoot(this.#to, zone), folder, path), contentPath(this.#to, content)];
        await this.#makeRoom(target);
        if (existsSync(stored)) await linkOrCopy(stored, target);
        else {
          this.copy.damaged.push(contentPath(this.#from, content));
          await this.#file(join(zoneRoot(this.#from, zone), folder, path), target);
        }
      }
    } finally {
      await closeDb(db);
    }
  }

  async zones(): Promise<void> {
    for (const zone of DOCUMENT_ZONES) await this.tree((site) => zoneRoot(site, zone));
  }

  async finish(): Promise<Copy> {
    await this.tree((site) => zoneRoot(site, 'templates'));
    await this.tree(({ dir }) => join(dir, EXTENSIONS));
    for (const folder of this.#folders) await syncFolder(folder);
    return { ...this.copy, damaged: [...new Set(this.copy.damaged)] };
  }
}

/** Fills a new or empty folder, which holds its own `Store/` and zones. After a failure it is empty again. */
async function copyInto(from: Site, folder: string, fill: (copier: Copier, to: Site) => Promise<Copy>): Promise<Copy> {
  const dir = resolve(folder);
  const settings: Settings = { ...from.settings, zones: { ...from.settings.zones, root: '.' } };
  const present = existsSync(dir) && ((await ifPresent(readdir(dir)))?.length ?? 1) > 0;
  if (present || isWithin(dir, from.dir) || isWithin(dir, filesRoot(from))) throw new WorkspaceError('not-empty', dir);
  try {
    await makeFolder(dir);
    return await fill(new Copier(from, { dir, settings }), { dir, settings });
  } catch (error) {
    for (const name of (await ifPresent(readdir(dir))) ?? [])
      await rm(join(dir, name), { recursive: true, force: true });
    throw error instanceof WorkspaceError ? error : new WorkspaceError('inaccessible', dir, error);
  }
}

/**
 * Needs no engine, and does not hold one up. The database is copied first, as of one moment; all the content that it
 * names was in `Store/` before that, and no purge can run until the backup is done.
 */
export async function backUpWorkspace(workspace: string, folder: string): Promise<Copy> {
  const dir = resolve(workspace);
  const from = { dir, settings: await readSettings(dir) };
  const fill = async (copier: Copier, to: Site) => {
    const takenAt = new Date().toISOString();
    if (copier.copy.database) {
      await inspectWorkspace(dir, (db) => sql`vacuum into ${databaseFile(to.dir)}`.execute(db));
      const file = await open(databaseFile(to.dir), 'r+');
      await file.sync().finally(() => file.close());
    }
    await copier.store();
    await (copier.copy.database ? copier.derivedZones() : copier.zones());
    const copy = await copier.finish();
    await replaceFile(join(to.dir, MANIFEST), `${JSON.stringify({ takenAt, settings: to.settings }, null, 2)}\n`);
    return copy;
  };
  return asUpkeep(dir, () => copyInto(from, folder, fill));
}

/** Makes a new workspace from a backup, which stays as it is. */
export async function restoreWorkspace(backup: string, folder: string): Promise<Copy> {
  const dir = resolve(backup);
  const manifest = await readFile(join(dir, MANIFEST), 'utf8')
    .then(JSON.parse)
    .catch(() => Promise.reject(new WorkspaceError('not-a-backup', dir)));
  const from = { dir, settings: parseSettings(dir, manifest?.settings) };
  return copyInto(from, folder, async (copier, to) => {
    if (copier.copy.database) await copyDurably(databaseFile(dir), databaseFile(to.dir), 0o644);
    await copier.store();
    await copier.zones();
    const copy = await copier.finish();
    await writeSettings(to.dir, to.settings);
    return copy;
  });
}
