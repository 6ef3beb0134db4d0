import { MOST_ANSWER_BYTES, type Target } from './schema.ts';

const QUOTED = 200;

/** Posts JSON and gives the text of a 2xx answer. Errors are shown to admins, so none repeats the address or a header. */
export async function post(target: Target, body: unknown, idempotencyKey: string, stop: AbortSignal): Promise<string> {
  const timeout = AbortSignal.timeout(Math.round(target.timeLimit * 1000));
  try {
    const response = await fetch(target.url, {
      method: 'POST',
      headers: {
        ...target.headers,
        'Content-Type': 'application/json; charset=utf-8',
        'Idempotency-Key': idempotencyKey,
      },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.any([timeout, stop]),
    });
    const text = await readBounded(response);
    if (response.ok) return text;
    const detail = response.status < 400 ? 'redirects are not followed' : text.slice(0, QUOTED).trim();
    throw new Error([`answered ${response.status}`, detail].filter(Boolean).join(': '));
  } catch (error) {
    if (timeout.aborted) throw new Error(`gave no answer within ${target.timeLimit} s`);
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    throw new Error(`could not be reached: ${error.cause.message || (error.cause as NodeJS.ErrnoException).code}`);
  }
}

async function readBounded({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_ANSWER_BYTES) throw new Error(`answered with more than ${MOST_ANSWER_BYTES} bytes`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
