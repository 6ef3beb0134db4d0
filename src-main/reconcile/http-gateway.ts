import { z } from 'zod';
import { messageOf } from '../store/workspace-error.ts';
import type { Fate, Gateway } from './fate.ts';

/** After these the command will never be applied. After any other, such as a proxy's 502 or a 401, it may have been. */
const FINAL = [400, 409, 413, 422];

const refusalSchema = z.object({ code: z.string(), message: z.string() });
const fateSchema = z.discriminatedUnion('result', [
  z.object({ result: z.literal('applied'), instance: z.string() }),
  refusalSchema.extend({ result: z.literal('refused') }),
  z.object({ result: z.enum(['abandoned', 'queued', 'spooled', 'dead']) }),
]);

export function httpGateway(url: string, token: string, timeout: number): Gateway {
  const commands = `${new URL(url).href.replace(/\/$/, '')}/api/v1/commands`;
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  async function post(path: string, command?: unknown): Promise<Fate> {
    try {
      const signal = AbortSignal.timeout(timeout);
      const response = await fetch(commands + path, { method: 'POST', headers, body: JSON.stringify(command), signal });
      const body: unknown = await response.json().catch(() => undefined);
      if (response.ok)
        return fateSchema.safeParse(body).data ?? { result: 'unanswered', message: 'An unreadable answer' };
      const refusal = refusalSchema.safeParse(body).data;
      if (command && refusal && FINAL.includes(response.status)) return { result: 'refused', ...refusal };
      return { result: 'unanswered', message: `${response.status}: ${refusal?.message ?? response.statusText}` };
    } catch (error) {
      return { result: 'unanswered', message: messageOf((error as Error).cause ?? error) };
    }
  }
  return { send: (command) => post('', command), settle: (id) => post(`/${encodeURIComponent(id)}/settle`) };
}
