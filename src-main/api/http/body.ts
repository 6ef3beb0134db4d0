import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream/promises';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { failure, isApiError } from '../errors.ts';
import { MAX_JSON_BYTES, MAX_JSON_DEPTH, MAX_LOG_FILES, MAX_UPLOAD_BYTES, tooLarge } from '../limits.ts';

export const MULTIPART_OVERHEAD = 64 * 1024;
const MOST_PARTS = MAX_LOG_FILES + 20;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Past the limit the rest is read and dropped, so that the caller hears the answer instead of a reset. */
function receive(request: IncomingMessage, limit: number, take: (chunk: Buffer) => unknown): Promise<void> {
  return new Promise((resolve, reject) => {
    const refuse = () => {
      request.removeAllListeners('data').resume();
      reject(tooLarge(limit));
    };
    if (Number(request.headers['content-length']) > limit) return refuse();
    let size = 0;
    request.on('error', reject).on('end', resolve);
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) refuse();
      else take(chunk);
    });
  });
}

/** `Response.formData` would hold a file in memory eight times over. */
async function readForm(request: IncomingMessage, limit = MAX_UPLOAD_BYTES + MULTIPART_OVERHEAD): Promise<FormData> {
  const form = new FormData();
  const headers = request.headers as BusboyHeaders;
  const parser = new Busboy({ headers, preservePath: true, limits: { parts: MOST_PARTS } });
  parser.on('field', (name, value) => form.append(name, value));
  parser.on('file', (name, bytes, fileName) => {
    const pieces: Blob[] = [];
    bytes.on('data', (chunk) => pieces.push(new Blob([chunk])));
    bytes.on('end', () => form.append(name, new File(pieces, fileName ?? name)));
    bytes.on('error', (error) => parser.emit('error', error));
  });
  const received = receive(request, limit, (chunk) => parser.write(chunk)).then(() => parser.end());
  await Promise.all([received, finished(parser)]);
  return form;
}

/** `JSON.parse` takes any depth, but whatever walks the value next would overflow the stack. */
function checkDepth(value: unknown, levels: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (levels === 0) throw new Error(`it is nested more than ${MAX_JSON_DEPTH} deep`);
  for (const member of Object.values(value)) checkDepth(member, levels - 1);
  return value;
}

async function readJson(request: IncomingMessage, limit = MAX_JSON_BYTES): Promise<unknown> {
  const chunks: Buffer[] = [];
  await receive(request, limit, (chunk) => chunks.push(chunk));
  return chunks.length === 0 ? undefined : checkDepth(JSON.parse(utf8.decode(Buffer.concat(chunks))), MAX_JSON_DEPTH);
}

export const hasForm = ({ headers }: IncomingMessage) => headers['content-type']?.startsWith('multipart/form-data');

export function unreadable(expected: string, error: unknown): Error {
  if (isApiError(error)) return error;
  const { message } = error as Error;
  return failure('invalid-input', `The body is not ${expected}: ${message}`, `请求体不是 ${expected}：${message}`);
}

/** A form with files, or else JSON whatever its declared type: `curl -d` declares a form. */
export async function readBody(request: IncomingMessage, limit?: number): Promise<unknown> {
  const isForm = hasForm(request);
  try {
    return await (isForm ? readForm(request, limit) : readJson(request, limit));
  } catch (error) {
    throw unreadable(isForm ? 'multipart/form-data' : 'JSON (UTF-8)', error);
  }
}
