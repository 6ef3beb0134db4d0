/**
 * Frees a chunk's memory now, unless it is only part of its buffer. Left to the collector, a large file's chunks set
 * off a full collection every few megabytes, and each holds up the commands on that thread.
 */
export function release({ buffer, byteLength }: Uint8Array): void {
  if (buffer instanceof ArrayBuffer && buffer.byteLength === byteLength && !buffer.detached) buffer.transfer(0);
}

/** A chunk is only lent: it may be freed or filled anew once the next is asked for. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file whose bytes are not in memory, and come a chunk at a time. */
export abstract class StreamedFile extends File {
  abstract chunks(): Chunks;
}

/** Not by `File.stream`, after which Node 24 never frees the file's bytes. */
export const chunksIn = async (file: File): Promise<Chunks> =>
  file instanceof StreamedFile ? file.chunks() : [await file.bytes()];
