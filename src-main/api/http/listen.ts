import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { explainOrLog } from '../access/rules.ts';
import { sendError } from './respond.ts';

const DRAIN_MS = 3000;

export interface Address {
  host: string;
  port: number;
  /** PEM text. */
  tls?: { cert: string; key: string };
}

export interface Listener {
  port: number;
  /** Lets the requests under way finish, for a few seconds at most. */
  close(): Promise<void>;
}

export async function listen(
  { host, port, tls }: Address,
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): Promise<Listener> {
  // Importing `node:http` also loads Node's whole fetch client, which is a fifth of an engine's start.
  const server = tls
    ? process.getBuiltinModule('node:https').createServer(tls)
    : process.getBuiltinModule('node:http').createServer();
  let underWay = 0;
  // Browsers hold connections open that have sent nothing, which `server.close` alone would wait for.
  const dropIfDrained = () => {
    if (underWay === 0 && !server.listening) server.closeAllConnections();
  };
  server.on('request', (request, response) => {
    underWay++;
    response.on('close', () => {
      underWay--;
      dropIfDrained();
    });
    response.setHeader('cache-control', 'no-store');
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('referrer-policy', 'same-origin');
    handle(request, response).catch((error) => sendError(request, response, explainOrLog(error)));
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
