import { type ClientContext, type ClientLink, createORPCClient, DynamicLink, ORPCError } from '@orpc/client';
import { RPCLink as HttpLink } from '@orpc/client/fetch';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import type { RouterClient } from '@orpc/server';
import type { Router } from '../src-main/api/router.ts';

export type ConnectionState = Desktop.ConnectionState | 'signed-out';
type Link = ClientLink<ClientContext>;

const HEALTH_POLL_MS = 1000;

const NO_ANSWER = {
  zh: '与引擎的连接中断，没有收到答复。请重试。',
  en: 'The connection to the engine broke before it answered. Try again.',
};

/** Words a broken connection as the router words its own failures. */
function noAnswer(cause: unknown) {
  return new ORPCError('unavailable', { status: 503, message: NO_ANSWER.en, data: { words: NO_ANSWER }, cause });
}

const listeners = new Set<(state: ConnectionState) => void>();
let state: ConnectionState = window.liuzhuan ? 'connecting' : 'connected';

function setState(next: ConnectionState) {
  if (next === state) return;
  state = next;
  for (const listener of listeners) listener(next);
}

/** Fits `useSyncExternalStore(connection.subscribe, connection.get)`. */
export const connection = {
  get: (): ConnectionState => state,
  subscribe(listener: (state: ConnectionState) => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
};

function portLink(bridge: Desktop.Bridge): Link {
  let port: MessagePort | undefined;
  let link = Promise.withResolvers<Link>();

  window.addEventListener('message', ({ source, data, ports }: MessageEvent<Desktop.ConnectionMessage | undefined>) => {
    if (source !== window || !data?.connection) return;
    if (port) {
      // The link fails its unanswered calls on this event, which closing one's own end does not fire.
      port.dispatchEvent(new Event('close'));
      port.close();
      link = Promise.withResolvers();
    }
    port = ports[0];
    if (port) {
      link.resolve(
        new PortLink({
          port,
          clientInterceptors: [
            ({ next, request }) =>
              next().catch((error) => Promise.reject(request.signal?.aborted ? error : noAnswer(error))),
          ],
        }),
      );
      port.start();
    }
    setState(data.connection);
  });
  void bridge.connect();
  return new DynamicLink(() => link.promise);
}

async function awaitServer() {
  setState('reconnecting');
  while (!(await fetch('/api/v1/health').catch(() => undefined))?.ok) {
    await new Promise((resolve) => setTimeout(resolve, HEALTH_POLL_MS));
  }
  setState('connected');
}

function httpLink(): Link {
  return new HttpLink({
    url: `${location.origin}/rpc`,
    async fetch(request, init) {
      try {
        const response = await fetch(request, init);
        if (response.status === 401) setState('signed-out');
        return response;
      } catch (error) {
        if (request.signal.aborted) throw error;
        if (state === 'connected') void awaitServer();
        throw noAnswer(error);
      }
    },
  });
}

/** In a browser, gets the session's cookie. Fails as the router's calls do. */
export async function signIn(path: '/sign-in' | '/set-password', body: Record<string, string>): Promise<void> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch((error) => Promise.reject(noAnswer(error)));
  if (response.ok) return;
  const { code, ...data } = await response.json().catch((error) => Promise.reject(noAnswer(error)));
  throw new ORPCError(code, { status: response.status, data });
}

/** Undefined in a browser. */
export const desktop: Desktop.Api | undefined = window.liuzhuan;

/**
 * In the desktop app a call made while the engine is away waits for it. A call or stream that was under way when it
 * went away rejects: send a command again with the same id, and subscribe again.
 */
export const client: RouterClient<Router> = createORPCClient(window.liuzhuan ? portLink(window.liuzhuan) : httpLink());
