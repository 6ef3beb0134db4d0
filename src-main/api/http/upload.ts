import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { ReadableStream } from 'node:stream/web';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { tooLarge } from '../limits.ts';
import { MULTIPART_OVERHEAD, unreadable } from './body.ts';

/** A file whose bytes are still on their way: it has no size yet, and can be read once. */
class ArrivingFile extends File {
  readonly #bytes: AsyncIterable<Uint8Array>;

  constructor(bytes: AsyncIterable<Uint8Array>, name: string) {
    super([], name);
    this.#bytes = bytes;
  }

  override stream() {
    return ReadableStream.from(this.#bytes) as unknown as ReturnType<File['stream']>;
  }
}

async function* explained(bytes: Readable): AsyncGenerator<Uint8Array> {
  try {
    yield* bytes;
  } catch (error) {
    throw unreadable('multipart/form-data', error);
  }
}

/** Resolves as soon as the form's file begins, so that the route can store it as it comes. */
export function readUpload(request: IncomingMessage, response: ServerResponse, limit: number): Promise<object> {
  // After a refusal the rest is read and dropped, so that the caller hears the answer instead of a reset.
  response.once('finish', () => request.unpipe().resume());
  if (Number(request.headers['content-length']) > limit + MULTIPART_OVERHEAD) throw tooLarge(limit);
  return new Promise<object>((resolve, reject) => {
    const parser = new Busboy({ headers: request.headers as BusboyHeaders, limits: { files: 1, fields: 0 } });
    let arriving: Readable | undefined;
    const fail = (error: Error) => {
      arriving?.destroy(error);
      reject(error);
    };
    parser.on('file', (field, bytes, name) => {
      // The route hears of an error when it reads; it may have refused the call without reading.
      arriving = bytes.on('error', () => {});
      resolve({ [field]: new ArrivingFile(explained(bytes), name ?? field) });
    });
    request
      .on('error', fail)
      .pipe(parser)
      .on('error', fail)
      .on('finish', () => resolve({}));
  }).catch((error) => Promise.reject(unreadable('multipart/form-data', error)));
}
