import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { PassThrough } from 'node:stream';
import type { Chunks } from './buffers.ts';
import type { Contents, Stored } from './contents.ts';

const PATIENCE_MS = 120_000;
const MOST_FOR_ONE_CALLER = 16;

interface Upload {
  owner: string;
  /** Of `Delivery`. */
  parts: PassThrough;
  cancelling: AbortController;
  stored: Promise<Stored>;
}

export interface Part {
  /** Absent in the first. */
  upload?: string;
  offset: number;
  /** Of the whole file. */
  size: number;
  bytes: Chunks;
}

interface Delivery extends Pick<Part, 'offset' | 'size' | 'bytes'> {
  /** Called once its bytes are written, unless they end the file. */
  taken(): void;
}

export class BrokenOff extends Error {}

/** Does not wait for a chunk that may never come. `Readable.from` would, and would read ahead of a chunk that is lent. */
async function* untilAborted(chunks: AsyncIterator<Uint8Array>, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  for (;;) {
    const { promise, resolve, reject } = Promise.withResolvers<IteratorResult<Uint8Array>>();
    const listener = addAbortListener(signal, () => reject(signal.reason));
    chunks.next().then(resolve, reject);
    const { done, value } = await promise.finally(() => listener[Symbol.dispose]());
    if (done) return;
    yield value;
  }
}

async function* joined(
  parts: AsyncIterable<Delivery>,
  whole: number,
  silence: NodeJS.Timeout,
): AsyncGenerator<Uint8Array> {
  let received = 0;
  for await (const { offset, size, bytes, taken } of parts) {
    if (offset !== received || size !== whole) break;
    for await (const chunk of bytes) {
      received += chunk.byteLength;
      if (received > size) throw new BrokenOff();
      silence.refresh();
      yield chunk;
    }
    if (received === size) return;
    taken();
  }
  throw new BrokenOff();
}

/** Files that arrive in parts. One that falls silent, skips a part or is cancelled leaves nothing. */
export class Uploads {
  readonly #contents: Contents;
  readonly #open = new Map<string, Upload>();

  constructor(contents: Contents) {
    this.#contents = contents;
  }

  /** Gives `stored` with the last part. Throws `BrokenOff` if the part does not continue an upload of this owner's. */
  async add(owner: string, { upload: given, ...part }: Part): Promise<{ upload: string; stored?: Stored }> {
    const id = given ?? this.#begin(owner, part.size);
    const upload = this.#open.get(id);
    if (upload?.owner !== owner) throw new BrokenOff();
    const taken = new Promise<void>((taken) => upload.parts.write({ ...part, taken } satisfies Delivery));
    const stored = await Promise.race([taken, upload.stored]);
    return stored ? { upload: id, stored } : { upload: id };
  }

  async cancel(owner: string, id: string): Promise<void> {
    const upload = this.#open.get(id);
    if (upload?.owner !== owner) return;
    upload.cancelling.abort(new BrokenOff());
    await upload.stored.catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open].map(([id, { owner }]) => this.cancel(owner, id)));
  }

  #begin(owner: string, size: number): string {
    const own = [...this.#open].filter(([, upload]) => upload.owner === owner);
    for (const [oldest] of own.slice(0, 1 - MOST_FOR_ONE_CALLER)) void this.cancel(owner, oldest);
    const id = randomUUID();
    const [parts, cancelling] = [new PassThrough({ objectMode: true }), new AbortController()];
    const timer = setTimeout(() => this.cancel(owner, id), PATIENCE_MS).unref();
    const stored = this.#contents.put(untilAborted(joined(parts, size, timer), cancelling.signal));
    this.#open.set(id, { owner, parts, cancelling, stored });
    const end = () => {
      clearTimeout(timer);
      parts.destroy();
      this.#open.delete(id);
    };
    stored.then(end, end);
    return id;
  }
}
