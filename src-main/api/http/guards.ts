import type { X509Certificate } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { failure } from '../errors.ts';

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family === 0 ? host === 'localhost' : loopback.check(host, family === 6 ? 'ipv6' : 'ipv4');
}

/** The names, beside `localhost` and addresses, under which a server is reached. */
export interface Names {
  certificate?: X509Certificate;
  publicUrl?: URL;
}

/** Another site can point a name of its own at this machine (DNS rebinding), but not an address or `localhost`. */
function isOwnHost(host: string, { certificate, publicUrl }: Names): boolean {
  const name = URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$/g, '');
  if (name === undefined) return false;
  return name === 'localhost' || isIP(name) !== 0 || name === publicUrl?.hostname || !!certificate?.checkHost(name);
}

export function checkHostAndOrigin({ headers: { host = '', origin } }: IncomingMessage, names: Names): void {
  if (!isOwnHost(host, names)) {
    throw failure(
      'wrong-host',
      `This server does not answer to the Host "${host}". Behind a proxy, start it with --public-url.`,
      `本服务不接受 Host“${host}”。如经代理访问，请用 --public-url 启动。`,
    );
  }
  const ownOrigin = `${names.certificate ? 'https' : 'http'}://${host}`;
  if (origin !== undefined && origin !== ownOrigin && origin !== names.publicUrl?.origin) {
    throw failure(
      'wrong-origin',
      `Pages from the Origin "${origin}" may not call this server.`,
      `来自“${origin}”的页面不能调用本服务。`,
    );
  }
}

export const bearerOf = (request: IncomingMessage): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
