import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { createRouterClient } from '@orpc/server';
import { readSettings } from '../store/settings.ts';
import { COMMAND_LINE } from './access/caller.ts';
import { runningEndpoint } from './endpoint-file.ts';
import { failure } from './errors.ts';
import { openOrFind } from './open.ts';
import { type Client, router } from './router.ts';

const PATIENCE_MS = 60_000;

/** The command line's way in: through the running engine, or else through one of its own that sets nothing off. */
export async function reach(dir: string, { dormant = true } = {}): Promise<{ client: Client; close(): Promise<void> }> {
  // On a database server there is no lock to show that an engine runs.
  const running = (await readSettings(dir)).database ? await runningEndpoint(dir) : undefined;
  const found = running ?? (await openOrFind(dir, { dormant }, PATIENCE_MS));
  if ('services' in found) {
    const context = { services: found.services, identify: () => COMMAND_LINE };
    return { client: createRouterClient(router, { context }), close: () => found.close() };
  }
  const link = new RPCLink({
    url: found.url,
    headers: { authorization: `Bearer ${found.secret}` },
    fetch: (request, init) =>
      fetch(request, init).catch(() => {
        throw failure(
          'unavailable',
          `The engine that has ${dir} open did not answer. Run the command again.`,
          `打开 ${dir} 的引擎没有应答，请重新运行命令。`,
        );
      }),
  });
  return { client: createORPCClient(link), close: async () => {} };
}
