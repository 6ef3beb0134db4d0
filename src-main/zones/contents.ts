import { createHash, randomUUID } from 'node:crypto';
import { existsSync, openAsBlob, statSync } from 'node:fs';
import { chmod, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ifPresent, makeFolder, syncFolder } from '../store/durable.ts';
import { type Chunks, release } from './buffers.ts';
import { contentPath, type Site, storeRoot } from './layout.ts';
import { Pace } from './pace.ts';

const HASH = /^[0-9a-f]{64}$/;
const READ_BYTES = 256 * 1024;
const FLUSH_BYTES = 16 * 1024 * 1024;
const FLUSH_BESIDE_COMMANDS_BYTES = 512 * 1024;
export const INCOMING = 'incoming';
export const PURGING = 'purging';

export interface Stored {
  content: string;
  size: number;
}

/** Whether the names, from `Store/` down, are those of a content's file. */
export const isContentPath = ([folder, name = '', more]: readonly string[]): boolean =>
  HASH.test(name) && folder === name.slice(0, 2) && more === undefined;

export class TooLarge extends Error {
  readonly limit: number;

  constructor(limit: number) {
    super(`The file is larger than the limit of ${limit} bytes.`);
    this.name = 'TooLarge';
    this.limit = limit;
  }
}

/** Each chunk is only lent. */
export async function* chunksOf(file: string, from = 0, to = Infinity): AsyncGenerator<Uint8Array> {
  const handle = await open(file, 'r');
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  try {
    for (let at = from; at < to; ) {
      const { bytesRead } = await handle.read(buffer, 0, Math.min(READ_BYTES, to - at), at);
      if (bytesRead === 0) break;
      at += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    // Not when the reader has stopped early: a write that it gave up on may still hold the buffer.
    release(buffer);
  } finally {
    await handle.close();
  }
}

export async function hashOfFile(file: string, pace?: Pace): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(file)) {
    hash.update(chunk);
    await pace?.giveWay(chunk.byteLength);
  }
  return hash.digest('hex');
}

/** `Store/`: every file's bytes, once, under their SHA-256, read-only. */
export class Contents {
  readonly pace = new Pace();
  readonly #site: Site;
  readonly #isInUse: () => Promise<boolean>;

  /** `isInUse`: whether the database knows of any file. */
  constructor(site: Site, isInUse = async () => false) {
    this.#site = site;
    this.#isInUse = isInUse;
  }

  /** Throws if `Store/` has gone, as on a share that is not mounted. A new one would be hidden when that came back. */
  async requirePresent(): Promise<void> {
    const root = storeRoot(this.#site);
    if (!existsSync(root) && (await this.#isInUse())) await stat(root);
  }

  get #incoming(): string {
    return join(storeRoot(this.#site), INCOMING);
  }

  /** Flushes as it goes: the database's own flush would wait behind whatever a large file had left in the cache. */
  async #write(partial: string, bytes: Chunks, limit: number): Promise<Stored> {
    const hash = createHash('sha256');
    const handle = await open(partial, 'wx');
    let [size, flushed] = [0, 0];
    try {
      for await (const chunk of bytes) {
        size += chunk.byteLength;
        if (size > limit) throw new TooLarge(limit);
        hash.update(chunk);
        await handle.writeFile(chunk);
        if (size - flushed >= (this.pace.busy ? FLUSH_BESIDE_COMMANDS_BYTES : FLUSH_BYTES)) {
          await handle.datasync();
          flushed = size;
        }
        await this.pace.giveWay(chunk.byteLength);
      }
      await handle.sync();
    } finally {
      await handle.close();
    }
    return { content: hash.digest('hex'), size };
  }

  /** The bytes are on disk when it resolves. If `bytes` throws, or passes the limit, nothing is left. */
  async put(bytes: Chunks, limit = this.#site.settings.maxFileBytes): Promise<Stored> {
    const partial = join(this.#incoming, randomUUID());
    await this.requirePresent();
    await makeFolder(this.#incoming);
    try {
      const { content, size } = await this.#write(partial, bytes, limit);
      const file = contentPath(this.#site, content);
      // Bytes that are already here keep their file, which the zones link to. A damaged one is replaced.
      const present = await ifPresent(hashOfFile(file, this.pace));
      if (present === content) {
        // A purge counts its grace period from the file's last change of status.
        await chmod(file, 0o444);
      } else {
        await chmod(partial, 0o444);
        await makeFolder(dirname(file));
        // Windows renames nothing over a read-only file.
        if (present) await rm(file, { force: true });
        await rename(partial, file);
      }
      await syncFolder(dirname(file));
      return { content, size };
    } finally {
      await rm(partial, { force: true });
    }
  }

  size(content: string): number | undefined {
    if (!HASH.test(content)) return undefined;
    return statSync(contentPath(this.#site, content), { throwIfNoEntry: false })?.size;
  }

  /** The blob reads the file as it is consumed. */
  async open(content: string): Promise<Blob | undefined> {
    return this.size(content) === undefined ? undefined : openAsBlob(contentPath(this.#site, content));
  }

  /** Removes what uploads left when their engine was killed. Only the lock's holder may call it, before any upload. */
  clearIncoming(): Promise<void> {
    return rm(this.#incoming, { recursive: true, force: true });
  }
}
