import { createHash, randomUUID } from 'node:crypto';
import { openAsBlob, statSync } from 'node:fs';
import { chmod, open, rename, rm } from 'node:fs/promises';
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

export async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  const handle = await open(file, 'r');
  const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await handle.read(buffer);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
    release(buffer);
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

  constructor(site: Site) {
    this.#site = site;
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
