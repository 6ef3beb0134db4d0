import { type Chunks, StreamedFile } from './buffers.ts';
import { chunksOf } from './contents.ts';

/** Part or all of a file on disk. */
export class StoredFile extends StreamedFile {
  readonly #path: string;
  readonly #offset: number;

  /** `part` is the file at `path` from `offset` on. */
  constructor(part: Blob, name: string, { path, offset, type }: { path: string; offset: number; type: string }) {
    super([part], name, { type });
    this.#path = path;
    this.#offset = offset;
  }

  /** Unlike `stream`, it fills one buffer again and again, and closes the file as soon as its reader stops. */
  chunks(): Chunks {
    return chunksOf(this.#path, this.#offset, this.#offset + this.size);
  }
}
