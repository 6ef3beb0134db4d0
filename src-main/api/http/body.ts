import type { IncomingMessage } from 'node:http';
import { failure } from '../errors.ts';
import { MAX_JSON_BYTES, MAX_JSON_DEPTH, MAX_UPLOAD_BYTES, tooLarge } from '../limits.ts';

const MULTIPART_OVERHEAD = 64 * 1024;
const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Past the limit the rest is read and dropped, so that the caller hears the answer instead of a reset. */
function readBytes(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limit) throw tooLarge(limit);
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else if (chunks.splice(0).length > 0) reject(tooLarge(limit));
    });
    request.on('end', () => (size > limit ? reject(tooLarge(limit)) : resolve(Buffer.concat(chunks))));
    request.on('error', () => reject(failure('invalid-input', 'The request was cut short.', '请求没有传完。')));
  });
}

/** `JSON.parse` takes any depth, but whatever walks the value next would overflow the stack. */
function checkDepth(value: unknown, levels: number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (levels === 0) throw new Error(`it is nested more than ${MAX_JSON_DEPTH} deep`);
  for (const member of Object.values(value)) checkDepth(member, levels - 1);
  return value;
}

/** A form with files, or else JSON whatever its declared type: `curl -d` declares a form. */
export async function readBody(request: IncomingMessage): Promise<unknown> {
  const type = request.headers['content-type'] ?? '';
  const isForm = type.startsWith('multipart/form-data');
  const bytes = await readBytes(request, isForm ? MAX_UPLOAD_BYTES + MULTIPART_OVERHEAD : MAX_JSON_BYTES);
  try {
    if (isForm) return await new Response(bytes, { headers: { 'content-type': type } }).formData();
    return bytes.length === 0 ? undefined : checkDepth(JSON.parse(utf8.decode(bytes)), MAX_JSON_DEPTH);
  } catch (error) {
    const { message } = error as Error;
    const expected = isForm ? 'multipart/form-data' : 'JSON (UTF-8)';
    throw failure('invalid-input', `The body is not ${expected}: ${message}`, `请求体不是 ${expected}：${message}`);
  }
}
