import type { X509Certificate } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostOf } from '../../store/loopback.ts';
import { failure } from '../errors.ts';

/** The names, beside `localhost` and addresses, under which a server is reached. */
export interface Names {
  certificate?: X509Certificate;
  publicUrl?: URL;
}

/** Another site can point a name of its own at this machine (DNS rebinding), but not an address or `localhost`. */
function isOwnHost(host: string, { certificate, publicUrl }: Names): boolean {
  const url = URL.parse(`http://${host}`);
  if (!url) return false;
  const name = hostOf(url);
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
