import { type ApiError, failure } from './errors.ts';

const MEGABYTE = 1024 * 1024;

export const MAX_JSON_BYTES = 16 * MEGABYTE;
/** Of a form that is read whole. An attachment is streamed instead, up to the workspace's `maxFileBytes`. */
export const MAX_UPLOAD_BYTES = 100 * MEGABYTE;
export const MAX_TEXT_BYTES = MEGABYTE;
export const MAX_JSON_DEPTH = 64;
export const MAX_COMMANDS_AT_ONCE = 200;
export const MAX_LOG_FILES = 1_000;
export const MAX_PAGE_SIZE = 200;
export const MAX_EXPORTED_ROWS = 50_000;

export function tooLarge(limit: number): ApiError {
  // Files' limits are in millions of bytes, and requests' in powers of two.
  const size = limit / (limit % 1e6 === 0 ? 1e6 : MEGABYTE);
  const megabytes = size < 10 ? Number(size.toPrecision(2)) : Math.round(size);
  return failure('too-large', `That is larger than the limit of ${megabytes} MB.`, `超过了 ${megabytes} MB 的上限。`);
}

export function checkSize({ size }: { size: number }, limit: number): void {
  if (size > limit) throw tooLarge(limit);
}

/** The tables of encodings are a third of the engine's code, so they are loaded for the first file. */
export async function textWithin(file: Blob, limit: number): Promise<string> {
  checkSize(file, limit);
  const { decodeText } = await import('../interchange/text.ts');
  return decodeText(await file.bytes());
}
