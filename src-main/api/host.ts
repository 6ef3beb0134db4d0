import type { SupportedMessagePort } from '@orpc/client/message-port';
import { createRouterClient } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import type { Engine } from '../engine/engine.ts';
import { openingError } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { tokenCaller, windowCaller } from './access/caller.ts';
import { serveEndpoint } from './http/endpoint.ts';
import { type HttpOptions, serveHttp } from './http/server.ts';
import { type OpenOptions, openOrFind } from './open.ts';
import { type Client, router } from './router.ts';

const PATIENCE_MS = 5_000;

export interface Host {
  engine: Engine;
  readonly workspace: { name: string; sample: boolean };
  /** Serves the desktop window, which is the workspace's owner. */
  servePort(port: SupportedMessagePort): void;
  /** `signInLink` gives a new one-time link for the owner. */
  serveHttp(options: HttpOptions): Promise<{ url: string; signInLink(): Promise<string> }>;
  /** The router within this process: with a token, as its system; without, as the window. */
  client(token?: string): Client;
  close(): Promise<void>;
}

/** Takes the workspace's lock and runs its engine. Throws `WorkspaceError`. */
export async function openHost(dir: string, options: Omit<OpenOptions, 'dormant'> = {}): Promise<Host> {
  const opened = await openOrFind(dir, options, PATIENCE_MS);
  if (!('services' in opened)) throw new WorkspaceError('locked', dir);
  const { services } = opened;
  const { engine, sessions } = services;
  const servers = [
    await serveEndpoint(services).catch(async (error) => {
      await opened.close();
      throw new WorkspaceError('inaccessible', dir, error);
    }),
  ];
  const ports = new RPCHandler(router);
  let closed: Promise<void> | undefined;

  return {
    engine,
    get workspace() {
      const { name, sample } = engine.catalog.settings;
      return { name, sample };
    },
    servePort: (port) => ports.upgrade(port, { context: { services, identify: windowCaller(services) } }),
    async serveHttp(options) {
      const server = await serveHttp(services, options);
      servers.push(server);
      services.publicUrl = server.publicUrl;
      const signInLink = () =>
        sessions.issueLink().then(
          ({ path }) => server.publicUrl + path,
          (error) => Promise.reject(openingError(dir, error, engine.catalog.settings.database)),
        );
      return { url: server.url, signInLink };
    },
    client(token) {
      const identify = token === undefined ? windowCaller(services) : tokenCaller(services, token);
      return createRouterClient(router, { context: { services, identify } });
    },
    close() {
      closed ??= opened.close(() => Promise.all(servers.map((server) => server.close())));
      return closed;
    },
  };
}
