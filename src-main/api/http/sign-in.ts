import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import { hashOf, SESSION_LIFE } from '../access/sessions.ts';
import type { Services } from '../services.ts';

const SPENT_LINK = [
  'This sign-in link has been used or has expired. Ask an administrator for a new one, or run: liuzhuan link',
  '此登录链接已使用或已过期。请向管理员索取新链接，或运行：liuzhuan link',
].join('\n');

/** A browser shares cookies among all the ports of a host, so each workspace names its own. */
export function sessionCookie({ engine, sessions }: Services, secure: boolean) {
  const name = `liuzhuan-${hashOf(engine.dir).slice(0, 8)}`;
  return {
    read: (request: IncomingMessage): string | undefined => parseCookie(request.headers.cookie ?? '')[name],

    async signIn(secret: string, response: ServerResponse): Promise<void> {
      const value = await sessions.redeemLink(secret);
      if (value === undefined) {
        return void response.writeHead(401, { 'content-type': 'text/plain; charset=utf-8' }).end(`${SPENT_LINK}\n`);
      }
      const maxAge = SESSION_LIFE / 1000;
      const cookie = stringifySetCookie({ name, value, httpOnly: true, sameSite: 'strict', path: '/', secure, maxAge });
      response.writeHead(303, { 'set-cookie': cookie, location: '/' }).end();
    },
  };
}
