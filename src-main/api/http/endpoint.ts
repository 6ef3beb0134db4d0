import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { COMMAND_LINE } from '../access/caller.ts';
import { hashOf, newSecret } from '../access/sessions.ts';
import { type Endpoint, endpointFile, runningEndpoint } from '../endpoint-file.ts';
import type { Services } from '../services.ts';
import { callRouter, RPC_PREFIX } from './calls.ts';
import { bearerOf, checkHostAndOrigin } from './guards.ts';
import { listen } from './listen.ts';

const HOST = '127.0.0.1';

/** How the command line reaches a running engine. Whoever can read the file could read the database beside it. */
export async function serveEndpoint(services: Services): Promise<{ close(): Promise<void> }> {
  const secret = newSecret();
  const expected = hashOf(secret);
  const listener = await listen(services, { host: HOST, port: 0 }, async (request, response) => {
    checkHostAndOrigin(request, {});
    const caller = hashOf(bearerOf(request) ?? '') === expected ? COMMAND_LINE : undefined;
    await callRouter(services, () => caller, request, response);
  });
  const file = endpointFile(services.engine.dir);
  const endpoint: Endpoint = {
    url: `http://${HOST}:${listener.port}${RPC_PREFIX}`,
    secret,
    pid: process.pid,
    host: hostname(),
  };
  // Of several engines on a database server, the file names the one that started last.
  const partial = `${file}.${randomUUID()}`;
  try {
    await writeFile(partial, JSON.stringify(endpoint), { mode: 0o600, flag: 'wx' });
    await rename(partial, file);
  } catch (error) {
    await Promise.allSettled([listener.close(), rm(partial, { force: true })]);
    throw error;
  }
  return {
    async close() {
      if ((await runningEndpoint(services.engine.dir))?.secret === secret) await rm(file, { force: true });
      await listener.close();
    },
  };
}
