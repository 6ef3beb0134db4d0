import { X509Certificate } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { isLoopback } from '../../store/loopback.ts';
import { type Identify, sessionCaller, tokenCaller } from '../access/caller.ts';
import { SIGN_IN_PATH } from '../access/sessions.ts';
import { failure, notFound } from '../errors.ts';
import type { Services } from '../services.ts';
import { API_PREFIX, callRouter, RPC_PREFIX } from './calls.ts';
import { consoleFiles } from './console.ts';
import { bearerOf, checkHostAndOrigin, type Names } from './guards.ts';
import { type ListenOptions, listen } from './listen.ts';
import { sendJson } from './respond.ts';
import { SET_PASSWORD_PATH, sessionCookie } from './sign-in.ts';

export interface HttpOptions extends Partial<ListenOptions> {
  port: number;
  /** The https address of a proxy in front of this server. */
  publicUrl?: string;
}

export interface HttpServer {
  /** Where it listens. */
  url: string;
  /** Where browsers reach it. */
  publicUrl: string;
  close(): Promise<void>;
}

function namesOf(host: string, { tls, publicUrl }: HttpOptions): Names {
  const proxy = publicUrl === undefined ? undefined : URL.parse(publicUrl);
  if (proxy === null || (proxy && (proxy.protocol !== 'https:' || proxy.pathname !== '/'))) {
    throw failure(
      'invalid-input',
      `The public URL must be an https address with no path, such as https://oa.example.com; got "${publicUrl}".`,
      `对外地址须是不带路径的 https 地址，例如 https://oa.example.com，而不是“${publicUrl}”。`,
    );
  }
  if (!isLoopback(host) && !tls && !proxy) {
    throw failure(
      'invalid-input',
      `Serving on ${host} would send tokens over the network in clear. Give --tls-cert and --tls-key, or --public-url if a proxy adds TLS.`,
      `在 ${host} 上提供服务会以明文传输令牌。请给出 --tls-cert 和 --tls-key；若由代理提供 TLS，请给出 --public-url。`,
    );
  }
  return { publicUrl: proxy, certificate: tls && new X509Certificate(tls.cert) };
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return hostname();
  return isIPv6(host) ? `[${host}]` : host;
}

export async function serveHttp(services: Services, options: HttpOptions): Promise<HttpServer> {
  const { host = '127.0.0.1', tls } = options;
  const names = namesOf(host, options);
  const local = isLoopback(host) && !names.publicUrl;
  const cookie = sessionCookie(services, {
    secure: Boolean(tls || names.publicUrl),
    proxied: Boolean(names.publicUrl),
  });
  const files = consoleFiles();

  async function identify(request: IncomingMessage): Promise<Identify> {
    const token = bearerOf(request);
    if (token !== undefined) return tokenCaller(services, token);
    const secret = cookie.read(request);
    if (secret !== undefined) await services.sessions.expect(secret);
    return sessionCaller(services, secret, local);
  }

  const { port, close } = await listen(services, { ...options, host }, async (request, response) => {
    checkHostAndOrigin(request, names);
    const [path = '', query] = (request.url ?? '').split('?', 2);
    const reads = request.method === 'GET' || request.method === 'HEAD';

    if (reads && (path === '/health' || path === `${API_PREFIX}/health`)) {
      return sendJson(response, 200, { status: 'ready' });
    }
    if (reads && path.startsWith(API_PREFIX) && path.endsWith('.json')) {
      const { describe } = await import('../descriptions.ts');
      const description = await describe(path.slice(API_PREFIX.length + 1));
      if (description) return sendJson(response, 200, description);
    }
    if (path.startsWith(`${API_PREFIX}/`) || path.startsWith(`${RPC_PREFIX}/`)) {
      return callRouter(services, await identify(request), request, response);
    }
    if (request.method === 'GET' && path === SIGN_IN_PATH) {
      return cookie.byLink(new URLSearchParams(query).get('secret') ?? '', response);
    }
    if (request.method === 'POST' && path === SIGN_IN_PATH) return cookie.byPassword(request, response);
    if (request.method === 'POST' && path === SET_PASSWORD_PATH) return cookie.byNewPassword(request, response);
    if (reads) return files(request, response, path);
    throw notFound('route', '接口', `${request.method} ${path}`);
  });

  const url = `${tls ? 'https' : 'http'}://${hostInUrl(host)}:${port}`;
  return { url, publicUrl: names.publicUrl?.origin ?? url, close };
}
