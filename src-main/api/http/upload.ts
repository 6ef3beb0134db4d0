import { on } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Readable } from 'node:stream';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { type Chunks, release, StreamedFile } from '../../zones/buffers.ts';
import { failure } from '../errors.ts';
import { tooLarge } from '../limits.ts';
import { MULTIPART_OVERHEAD, unreadable } from './body.ts';

const MOST_REMEMBERED = 64;

/** A file whose bytes are still on their way: it has no size yet, and can be read once. */
class ArrivingFile extends StreamedFile {
  readonly #bytes: AsyncIterable<Uint8Array>;

  constructor(bytes: AsyncIterable<Uint8Array>, name: string) {
    super([], name);
    this.#bytes = bytes;
  }

  chunks(): Chunks {
    return this.#bytes;
  }
}

/** The parser's pieces are views of the request's chunks, in order, so a piece of one ends the use of those before. */
async function* lent(bytes: Readable, chunks: Buffer[], rest: Promise<Error | undefined>): AsyncGenerator<Uint8Array> {
  try {
    if (bytes.errored) throw bytes.errored;
    for await (const [piece] of on(bytes, 'data', { close: ['end'], highWaterMark: 1 })) {
      const used = chunks.findIndex(({ buffer }) => buffer === piece.buffer);
      for (const chunk of chunks.splice(0, used)) release(chunk);
      yield piece;
    }
    const error = await rest;
    if (error) throw error;
  } catch (error) {
    throw unreadable('multipart/form-data', error);
  }
}

/** Resolves as soon as the form's file begins, so that the route can store it as it comes. */
export function readUpload(request: IncomingMessage, response: ServerResponse, limit: number, fields: number) {
  // After a refusal the rest is read and dropped, so that the caller hears the answer instead of a reset.
  response.once('finish', () => request.unpipe().resume());
  if (Number(request.headers['content-length']) > limit + MULTIPART_OVERHEAD) throw tooLarge(limit);
  return new Promise<FormData>((resolve, reject) => {
    const parser = new Busboy({ headers: request.headers as BusboyHeaders, limits: { files: 1, fields } });
    const form = new FormData();
    const chunks: Buffer[] = [];
    let arriving: Readable | undefined;
    const rest = Promise.withResolvers<Error | undefined>();
    const fail = (error: Error) => {
      rest.resolve(error);
      arriving?.destroy(error);
      reject(error);
    };
    parser.on('filesLimit', () =>
      rest.resolve(failure('invalid-input', 'Send one file in each request.', '每个请求只能上传一个文件。')),
    );
    parser.on('field', (name, value) => form.append(name, value));
    parser.on('file', (field, bytes, name) => {
      // The route hears of an error when it reads; it may have refused the call without reading.
      arriving = bytes.on('error', () => {});
      form.append(field, new ArrivingFile(lent(bytes, chunks, rest.promise), name ?? field));
      resolve(form);
    });
    request
      .on('data', (chunk) => chunks.push(chunk) > MOST_REMEMBERED && chunks.shift())
      .on('error', fail)
      .pipe(parser)
      .on('error', fail)
      .on('finish', () => {
        rest.resolve(undefined);
        resolve(form);
      });
  }).catch((error) => Promise.reject(unreadable('multipart/form-data', error)));
}
