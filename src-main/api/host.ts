import type { SupportedMessagePort } from '@orpc/client/message-port';
import { createRouterClient } from '@orpc/server';
import { RPCHandler } from '@orpc/server/message-port';
import { nameSchema } from '../core/names.ts';
import { Engine } from '../engine/engine.ts';
import { readSettings, type Settings } from '../store/settings.ts';
import { initWorkspace, refusal } from '../store/workspace.ts';
import { WorkspaceError } from '../store/workspace-error.ts';
import { addStandardTemplates } from '../zones/templates.ts';
import { tokenCaller, windowCaller } from './access/caller.ts';
import { serveEndpoint } from './http/endpoint.ts';
import { type HttpOptions, serveHttp } from './http/server.ts';
import { type OpenOptions, openOrFind } from './open.ts';
import { type Client, router } from './router.ts';

export { WorkspaceError };

const PATIENCE_MS = 5_000;
const SAMPLE_NAME = '示例工作区';
const OWNER_ID = 'owner';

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
          (error) => Promise.reject(refusal(dir, error, engine.catalog.settings.database)),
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

export interface NewWorkspace {
  sample: boolean;
  name?: string;
  /** The name of its first person, whom the window acts as. */
  owner?: string;
  timeZone?: string;
  mode?: Settings['mode'];
  /** A database server's URL. A password in it is used by this process, and is not stored. */
  database?: string;
}

export async function createWorkspace(dir: string, { owner, ...settings }: NewWorkspace): Promise<void> {
  if (settings.sample) {
    await initWorkspace(dir, { sample: true, name: SAMPLE_NAME, mode: settings.mode, database: settings.database });
    return (await import('./sample.ts')).fillSample(dir);
  }
  const name = owner?.trim();
  if (name && !nameSchema.safeParse(name).success) {
    throw new WorkspaceError('bad-settings', dir, "the owner's name is too long");
  }
  await initWorkspace(dir, { ...settings, owner: name ? OWNER_ID : undefined });
  await addStandardTemplates({ dir, settings: await readSettings(dir) });
  if (!name) return;
  const engine = await Engine.open(dir, { dormant: true });
  const person = { id: OWNER_ID, name, posts: [{ roles: [] }], groups: [], clearance: 0, active: true, order: 1 };
  await engine.catalog.changeDirectory((data) => ({ ...data, people: [person] }), {}).finally(() => engine.close());
}
