import { rm, writeFile } from 'node:fs/promises';
import { COMMAND_LINE } from '../access/caller.ts';
import { hashOf, newSecret } from '../access/sessions.ts';
import { type Endpoint, endpointFile } from '../endpoint-file.ts';
import type { Services } from '../services.ts';
import { callRouter, RPC_PREFIX } from './calls.ts';
import { bearerOf, checkHostAndOrigin } from './guards.ts';
import { listen } from './listen.ts';

const HOST = '127.0.0.1';

/** How the command line reaches a running engine. Whoever can read the file could read the database beside it. */
export async function serveEndpoint(services: Services): Promise<{ close(): Promise<void> }> {
  const secret = newSecret();
  const expected = hashOf(secret);
  const listener = await listen({ host: HOST, port: 0 }, async (request, response) => {
    checkHostAndOrigin(request, {});
    const caller = hashOf(bearerOf(request) ?? '') === expected ? COMMAND_LINE : undefined;
    await callRouter(services, () => caller, request, response);
  });
  const file = endpointFile(services.engine.dir);
  const endpoint: Endpoint = { url: `http://${HOST}:${listener.port}${RPC_PREFIX}`, secret, pid: process.pid };
  await writeFile(file, JSON.stringify(endpoint), { mode: 0o600, flag: 'wx' });
  return {
    async close() {
      await rm(file, { force: true });
      await listener.close();
    },
  };
}
