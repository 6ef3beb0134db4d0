import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { explainOrLog } from '../faults.ts';
import type { Services } from '../services.ts';
import { sendError } from './respond.ts';

const DRAIN_MS = 3000;
const SILENCE_MS = 120_000;
/** A large file may take any time to arrive. Without a limit on the whole request, Node sets none on its headers. */
const TIME_LIMITS = { requestTimeout: 0, headersTimeout: 60_000 };

export interface ListenOptions {
  host: string;
  port: number;
  /** PEM text. */
  tls?: { cert: string; key: string };
  /** How long a request may fall silent before it is whole. */
  silenceMs?: number;
}

export interface Listener {
  port: number;
  /** Lets the requests under way finish, for a few seconds at most. */
  close(): Promise<void>;
}

/** A slow answer, or an event stream with nothing to say, is no fault of the caller's. */
function dropIfStalled(this: ServerResponse): void {
  if (!this.req.complete) this.destroy();
}

export async function listen(
  services: Services,
  { host, port, tls, silenceMs = SILENCE_MS }: ListenOptions,
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Promise<Listener> {
  // Importing `node:http` also loads Node's whole fetch client, which is a fifth of an engine's start.
  const server = tls
    ? process.getBuiltinModule('node:https').createServer({ ...tls, ...TIME_LIMITS })
    : process.getBuiltinModule('node:http').createServer(TIME_LIMITS);
  server.timeout = silenceMs;
  let underWay = 0;
  // Browsers hold connections open that have sent nothing, which `server.close` alone would wait for.
  const dropIfDrained = () => {
    if (underWay === 0 && !server.listening) server.closeAllConnections();
  };
  server.on('request', (request, response) => {
    underWay++;
    response.on('timeout', dropIfStalled).on('close', () => {
      underWay--;
      dropIfDrained();
    });
    response.setHeader('cache-control', 'no-store');
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('referrer-policy', 'same-origin');
    handle(request, response).catch((error) => sendError(request, response, explainOrLog(error, services)));
  });
  await once(server.listen(port, host), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      const closed = once(server.close(), 'close');
      dropIfDrained();
      await closed;
      clearTimeout(deadline);
    },
  };
}
