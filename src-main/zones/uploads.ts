import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import type { Contents, Stored } from './contents.ts';

const PATIENCE_MS = 120_000;
const MOST_FOR_ONE_CALLER = 16;

interface Upload {
  owner: string;
  size: number;
  received: number;
  bytes: PassThrough;
  stored: Promise<Stored>;
  timer: NodeJS.Timeout;
}

export interface Part {
  /** Absent in the first. */
  upload?: string;
  offset: number;
  /** Of the whole file. */
  size: number;
  bytes: Uint8Array;
}

/** Files that arrive in parts. One that falls silent, skips a part or is cancelled leaves nothing. */
export class Uploads {
  readonly #contents: Contents;
  readonly #open = new Map<string, Upload>();

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  /** Gives `stored` with the last part. Undefined if the part does not continue an upload of this owner's. */
  async add(
    owner: string,
    { offset, size, bytes, ...part }: Part,
  ): Promise<{ upload: string; stored?: Stored } | undefined> {
    const id = part.upload ?? this.#begin(owner, size);
    const upload = this.#open.get(id);
    if (upload?.owner !== owner) return undefined;
    if (offset !== upload.received || size !== upload.size || offset + bytes.length > size) {
      await this.cancel(owner, id);
      return undefined;
    }
    upload.received += bytes.length;
    upload.timer.refresh();
    if (upload.received === size) {
      clearTimeout(upload.timer);
      upload.bytes.end(bytes);
      return { upload: id, stored: await upload.stored };
    }
    const failed = await new Promise((resolve) => upload.bytes.write(bytes, resolve));
    if (failed) await upload.stored;
    return { upload: id };
  }

  async cancel(owner: string, id: string): Promise<void> {
    const upload = this.#open.get(id);
    if (upload?.owner !== owner) return;
    upload.bytes.destroy();
    await upload.stored.catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open].map(([id, { owner }]) => this.cancel(owner, id)));
  }

  #begin(owner: string, size: number): string {
    const own = [...this.#open].filter(([, upload]) => upload.owner === owner);
    for (const [oldest] of own.slice(0, 1 - MOST_FOR_ONE_CALLER)) void this.cancel(owner, oldest);
    const id = randomUUID();
    const bytes = new PassThrough();
    const timer = setTimeout(() => this.cancel(owner, id), PATIENCE_MS).unref();
    const stored = this.#contents.put(bytes);
    this.#open.set(id, { owner, size, received: 0, bytes, stored, timer });
    const end = () => {
      clearTimeout(timer);
      bytes.destroy();
      this.#open.delete(id);
    };
    stored.then(end, end);
    return id;
  }
}
