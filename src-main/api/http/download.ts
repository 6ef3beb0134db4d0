import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { generateContentDisposition } from '@orpc/standard-server';
import type { Engine } from '../../engine/engine.ts';
import { chunksIn } from '../../zones/buffers.ts';

/** What is sent with a file, and before and after its bytes. */
interface Frame {
  headers: OutgoingHttpHeaders;
  head?: string;
  tail?: string;
}

/** A browser must save a user's file, never show it as a page of this origin. */
const asAttachment = ({ name, type }: File): Frame => ({
  headers: {
    'content-type': type,
    'content-disposition': generateContentDisposition(name, 'attachment'),
    'content-security-policy': "sandbox; default-src 'none'",
  },
});

/** Encodes a form that ends in that file, without reading the file. */
async function asForm(form: FormData, field: string, { name, type }: File): Promise<Frame> {
  form.set(field, new File([], name, { type }));
  const encoded = new Response(form);
  const text = await encoded.text();
  const end = text.lastIndexOf('\r\n--');
  return { headers: Object.fromEntries(encoded.headers), head: text.slice(0, end), tail: text.slice(end) };
}

async function send(response: ServerResponse, file: File, { headers, head = '', tail = '' }: Frame, engine: Engine) {
  const over = finished(response).catch(() => {});
  response.writeHead(200, { ...headers, 'content-length': Buffer.byteLength(head + tail) + file.size });
  let resume = () => {};
  response.once('close', () => resume());
  try {
    response.write(head);
    for await (const chunk of await chunksIn(file)) {
      if (response.destroyed) return;
      await new Promise<void>((resolve) => {
        resume = resolve;
        response.write(chunk, () => resolve());
      });
      await engine.contents.pace.giveWay(chunk.byteLength);
    }
    response.end(tail);
  } catch (error) {
    engine.events.emit('fault', error);
    response.destroy();
  }
  await over;
}

/** Sends an answer that is a file, or the console's form around one. False for any other, which is left unsent. */
export async function sendFile(response: ServerResponse, body: unknown, engine: Engine): Promise<boolean> {
  if (body instanceof File) await send(response, body, asAttachment(body), engine);
  else if (body instanceof FormData) {
    const entries = [...body];
    const [field = '', file] = entries.pop() ?? [];
    if (!(file instanceof File) || entries.some(([, other]) => other instanceof File)) return false;
    await send(response, file, await asForm(body, field, file), engine);
  } else return false;
  return true;
}
