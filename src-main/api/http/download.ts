import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { generateContentDisposition } from '@orpc/standard-server';
import { release } from '../../zones/buffers.ts';
import type { Pace } from '../../zones/pace.ts';

/** Encodes a form that ends in that file, without reading the file. */
async function encode(form: FormData, field: string, file: File) {
  form.set(field, new File([], file.name, { type: file.type }));
  const frame = new Response(form);
  const text = await frame.text();
  const end = text.lastIndexOf('\r\n--');
  return { bytes: new Blob([text.slice(0, end), file, text.slice(end)]), headers: Object.fromEntries(frame.headers) };
}

async function send(response: ServerResponse, body: Blob, headers: OutgoingHttpHeaders, pace: Pace): Promise<void> {
  const over = finished(response).catch(() => {});
  response.writeHead(200, { ...headers, 'content-length': body.size });
  let resume = () => {};
  response.once('close', () => resume());
  try {
    for await (const chunk of body.stream()) {
      if (response.destroyed) return;
      const { byteLength } = chunk;
      await new Promise<void>((resolve) => {
        resume = resolve;
        response.write(chunk, () => {
          release(chunk);
          resolve();
        });
      });
      await pace.giveWay(byteLength);
    }
    response.end();
  } catch {
    response.destroy();
  }
  await over;
}

/** Sends an answer that is a file, or the console's form around one. False for any other, which is left unsent. */
export async function sendFile(response: ServerResponse, body: unknown, pace: Pace): Promise<boolean> {
  if (body instanceof File) {
    // A browser must save a user's file, never show it as a page of this origin.
    const headers = {
      'content-type': body.type,
      'content-disposition': generateContentDisposition(body.name, 'attachment'),
      'content-security-policy': "sandbox; default-src 'none'",
    };
    await send(response, body, headers, pace);
    return true;
  }
  if (!(body instanceof FormData)) return false;
  const entries = [...body];
  const [field = '', file] = entries.pop() ?? [];
  if (!(file instanceof File) || entries.some(([, other]) => other instanceof File)) return false;
  const { bytes, headers } = await encode(body, field, file);
  await send(response, bytes, headers, pace);
  return true;
}
