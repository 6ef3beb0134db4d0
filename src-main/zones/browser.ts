import { openAsBlob } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Directory } from '../core/directory/directory.ts';
import { unitCode } from '../core/directory/schema.ts';
import { ifPresent } from '../store/durable.ts';
import type { ZoneName } from '../store/settings.ts';
import type { Db } from '../store/tables.ts';
import { levelsOf, type Site, segmentIn, zoneRoot } from './layout.ts';

export interface ZoneEntry {
  /** As it is on disk. */
  name: string;
  kind: 'folder' | 'file';
  /** The real name behind an id or a GUID: a unit's, a document's title, who took a snapshot, a file's. */
  label?: string;
  size?: number;
  modifiedAt: number;
  /** The instance that it is or belongs to. `label` and the bytes are as secret as that is. */
  instance?: string;
  secrecy?: number;
}

export interface ZonePage {
  entries: ZoneEntry[];
  total: number;
  next?: string;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;
const inOrder = (one: string, other: string) => byName(one, other) || Number(one > other) - Number(one < other);

/** Shows the zones as they are on disk. A path is the names of listed entries, from a zone's root down. */
export class ZoneBrowser {
  readonly #site: Site;
  readonly #db: Db;
  readonly #directory: () => Directory;

  constructor(site: Site, db: Db, directory: () => Directory) {
    this.#site = site;
    this.#db = db;
    this.#directory = directory;
  }

  /** Undefined if there is no such folder. */
  async list(
    zone: ZoneName,
    path: readonly string[],
    { cursor, limit = 100 }: { cursor?: string; limit?: number } = {},
  ) {
    const folder = await this.#resolve(zone, path);
    const found = folder === undefined ? undefined : await ifPresent(readdir(folder, { withFileTypes: true }));
    if (!folder || !found) return path.length ? undefined : ({ entries: [], total: 0 } as ZonePage);
    const names = found.filter((one) => one.isFile() || one.isDirectory()).map(({ name }) => name);
    const rest = (cursor === undefined ? names : names.filter((name) => inOrder(name, cursor) > 0)).toSorted(inOrder);
    const shown = rest.slice(0, limit);
    const described = await this.#describe(zone, path, shown);
    const entries = await Promise.all(
      shown.map(async (name): Promise<ZoneEntry[]> => {
        const status = await ifPresent(stat(join(folder, name)));
        if (!status) return [];
        const kind = status.isFile() ? ({ kind: 'file', size: status.size } as const) : ({ kind: 'folder' } as const);
        return [{ name, ...kind, modifiedAt: Math.round(status.mtimeMs), ...described(name) }];
      }),
    );
    return { entries: entries.flat(), total: names.length, next: rest.length > limit ? shown.at(-1) : undefined };
  }

  /** One listed file under its real name. Undefined if there is none. */
  async open(zone: ZoneName, path: readonly string[]) {
    const file = await this.#resolve(zone, path);
    if (!file || !(await stat(file)).isFile()) return undefined;
    const name = basename(file);
    const { label, instance, secrecy } = (await this.#describe(zone, path.slice(0, -1), [name]))(name);
    return { name: label ?? name, instance, secrecy, blob: await openAsBlob(file) };
  }

  /** Nothing is reached through `..`, a separator or a symbolic link. */
  async #resolve(zone: ZoneName, path: readonly string[]): Promise<string | undefined> {
    const isName = (name: string) => !/^\.{0,2}$|[/\\\0]/.test(name) && Buffer.byteLength(name) <= 255;
    const root = await ifPresent(realpath(zoneRoot(this.#site, zone)));
    if (!root || path.length > 16 || !path.every(isName)) return undefined;
    const target = join(root, ...path);
    return (await ifPresent(realpath(target))) === target ? target : undefined;
  }

  async #describe(
    zone: ZoneName,
    path: readonly string[],
    names: string[],
  ): Promise<(name: string) => Partial<ZoneEntry>> {
    const levels = levelsOf(zone);
    const level = levels[path.length];
    if (!levels.length || !names.length || level === 'month') return () => ({});
    if (level === 'company' || level === 'department') {
      const units = this.#directory().units.filter(({ kind }) => kind === level);
      const labels = new Map(units.map((unit) => [segmentIn(zone, unitCode(unit)), unit.name]));
      return (name) => ({ label: labels.get(name) });
    }
    const ids = level === 'instance' ? names : path.slice(levels.length - 1, levels.length);
    const found = await this.#db
      .selectFrom('T_Instance')
      .select(['id as instance', 'title as label', 'secrecy'])
      .where('id', 'in', ids)
      .execute();
    if (level === 'instance') return (name) => found.find(({ instance }) => instance === name) ?? {};
    const [owner] = found;
    if (!owner) return () => ({});

    const below = (name: string) => [...path.slice(levels.length), name].join('/');
    const files = await this.#db
      .selectFrom('T_File')
      .select(['path', 'name'])
      .where('instance', '=', owner.instance)
      .where('zone', '=', zone)
      .where('path', 'in', names.map(below))
      .execute();
    const taker = (name: string) => this.#directory().person(/^T\d+=(.*)\d{17}$/.exec(name)?.[1] ?? '')?.name;
    return (name) => ({ ...owner, label: files.find((file) => file.path === below(name))?.name ?? taker(name) });
  }
}
