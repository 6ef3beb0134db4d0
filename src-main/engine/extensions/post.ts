import { prefixed, WordedError } from '../../core/words.ts';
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
    const { status } = response;
    if (status < 400)
      throw new WordedError(`answered ${status}: redirects are not followed`, `返回了 ${status}：不会跟随重定向`);
    const detail = text.slice(0, QUOTED).trim();
    throw new WordedError(`answered ${status}${detail && `: ${detail}`}`, `返回了 ${status}${detail && `：${detail}`}`);
  } catch (error) {
    if (timeout.aborted)
      throw new WordedError(`gave no answer within ${target.timeLimit} s`, `在 ${target.timeLimit} 秒内没有应答`);
    if (!(error instanceof TypeError && error.cause instanceof Error)) throw error;
    const why = error.cause.message || (error.cause as NodeJS.ErrnoException).code;
    throw prefixed('could not be reached: ', '无法连接：', why);
  }
}

async function readBounded({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_ANSWER_BYTES)
      throw new WordedError(
        `answered with more than ${MOST_ANSWER_BYTES} bytes`,
        `的应答超过了 ${MOST_ANSWER_BYTES} 字节`,
      );
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
