import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { syncFolder } from '../store/durable.ts';
import type { Db } from '../store/tables.ts';
import { hashOfFile, INCOMING, isContentPath } from './contents.ts';
import { contentPath, DOCUMENT_ZONES, type Site, storeRoot, zoneRoot } from './layout.ts';
import { copyDurably, diskIdentity, linkNew } from './place.ts';
import { placedFiles } from './rows.ts';
import { filesBelow, linkedFilesIn } from './walk.ts';

/** Flushes that wait together share one trip to the disk. */
const AT_ONCE = 16;

/** After a failure no more is begun, and it rejects only when nothing is under way. */
async function eachOf<T>(items: AsyncIterable<T> | Iterable<T>, work: (item: T) => Promise<unknown>): Promise<void> {
  const shared = (async function* () {
    yield* items;
  })();
  const workers = Array.from({ length: AT_ONCE }, async () => {
    for await (const item of shared) await work(item);
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
}

/** Copies files from one site to another. Those that are links to one file stay so, where the target can link. */
export class Copier {
  /** What `Store/` holds. */
  contents = 0;
  bytes = 0;
  /** The paths, in the source's `Store/`, of the content that is missing or does not match its hash. */
  readonly damaged = new Set<string>();
  readonly #from: Site;
  readonly #to: Site;
  /** The copies of sound content, by the source's identity on its disk. */
  readonly #copies = new Map<string, string>();
  readonly #sound = new Set<string>();
  readonly #folders: Map<string, Promise<unknown>>;

  /** The target's own folder exists. */
  constructor(from: Site, to: Site) {
    this.#from = from;
    this.#to = to;
    this.#folders = new Map([[to.dir, Promise.resolve()]]);
  }

  #makeFolder(folder: string): Promise<unknown> {
    const made =
      this.#folders.get(folder) ?? this.#makeFolder(dirname(folder)).then(() => mkdir(folder, { recursive: true }));
    this.#folders.set(folder, made);
    return made;
  }

  /** Undefined if the file is not there: a running engine may have taken it away. */
  async #file(source: string, target: string): Promise<{ identity: string; size: number } | undefined> {
    const look = () => statSync(source, { bigint: true, throwIfNoEntry: false });
    const status = look();
    if (!status) return undefined;
    await this.#makeFolder(dirname(target));
    const identity = diskIdentity(status);
    const earlier = this.#copies.get(identity);
    try {
      await (earlier ? linkNew(earlier, target) : copyDurably(source, target, Number(status.mode)));
      return { identity, size: Number(status.size) };
    } catch (error) {
      if (look()) throw error;
      return undefined;
    }
  }

  /** `withLinks`: a symbolic link in the root is copied as the file that it leads to. */
  async tree(rootOf: (site: Site) => string, { withLinks = false } = {}): Promise<void> {
    const [from, to] = [rootOf(this.#from), rootOf(this.#to)];
    await this.#makeFolder(to);
    const copy = (names: string[]) => this.#file(join(from, ...names), join(to, ...names));
    await eachOf(filesBelow(from), copy);
    if (withLinks) await eachOf(linkedFilesIn(from), copy);
  }

  async store(): Promise<void> {
    const [from, to] = [storeRoot(this.#from), storeRoot(this.#to)];
    await this.#makeFolder(to);
    await eachOf(filesBelow(from), async (names) => {
      const [source, target, content = ''] = [join(from, ...names), join(to, ...names), names[1]];
      const copied = names[0] !== INCOMING && (await this.#file(source, target));
      if (!copied || !isContentPath(names)) return;
      this.contents++;
      this.bytes += copied.size;
      if ((await hashOfFile(target)) !== content) return void this.damaged.add(source);
      this.#sound.add(content);
      this.#copies.set(copied.identity, target);
    });
  }

  /** The zones as that database has them, whatever the engine has done to the real ones since. After `store`. */
  async derivedZones(db: Db): Promise<void> {
    for (const zone of DOCUMENT_ZONES) await this.#makeFolder(zoneRoot(this.#to, zone));
    await eachOf(placedFiles(db), async ({ zone, folder, path, content }) => {
      const target = join(zoneRoot(this.#to, zone), folder, path);
      await this.#makeFolder(dirname(target));
      if (this.#sound.has(content)) return linkNew(contentPath(this.#to, content), target);
      // The zone's own file may be the last sound one.
      this.damaged.add(contentPath(this.#from, content));
      await this.#file(join(zoneRoot(this.#from, zone), folder, path), target);
    });
  }

  /** The zones as they are. After `store`. */
  async zones(): Promise<void> {
    for (const zone of DOCUMENT_ZONES) await this.tree((site) => zoneRoot(site, zone));
  }

  /** Every file copied so far is on disk once this resolves. */
  flush(): Promise<void> {
    return eachOf(this.#folders.keys(), syncFolder);
  }
}
