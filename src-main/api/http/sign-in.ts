import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseCookie, stringifySetCookie } from 'cookie';
import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { setPassword, signIn } from '../access/accounts.ts';
import { passwordSchema } from '../access/passwords.ts';
import { hashOf, SESSION_LIFE } from '../access/sessions.ts';
import { parseInput } from '../errors.ts';
import type { Services } from '../services.ts';
import { readBody } from './body.ts';

export const SET_PASSWORD_PATH = '/set-password';
export const MAX_SIGN_IN_BYTES = 16 * 1024;

const SPENT_LINK = [
  'This sign-in link has been used or has expired. Ask an administrator for a new one, or run: liuzhuan link',
  '此登录链接已使用或已过期。请向管理员索取新链接，或运行：liuzhuan link',
].join('\n');

const signInSchema = z.strictObject({ person: idSchema, password: passwordSchema });
const setPasswordSchema = z.strictObject({ secret: idSchema, password: passwordSchema });

/** Only a declared proxy is believed, and only for the address that it added itself. */
function addressOf({ headers, socket }: IncomingMessage, proxied: boolean): string | undefined {
  const forwarded = headers['x-forwarded-for']?.toString().split(',').at(-1)?.trim();
  return proxied ? forwarded : socket.remoteAddress;
}

/** A browser shares cookies among all the ports of a host, so each workspace names its own. */
export function sessionCookie(services: Services, { secure, proxied }: { secure: boolean; proxied: boolean }) {
  const { engine, sessions } = services;
  // Engines on one database server may each have its folder at another path.
  const name = `liuzhuan-${hashOf(engine.catalog.settings.database ?? engine.dir).slice(0, 8)}`;
  const attributes = { httpOnly: true, sameSite: 'strict', path: '/', secure, maxAge: SESSION_LIFE / 1000 } as const;
  const cookieOf = (value: string) => ({ 'set-cookie': stringifySetCookie({ name, value, ...attributes }) });
  return {
    read: (request: IncomingMessage): string | undefined => parseCookie(request.headers.cookie ?? '')[name],

    async byLink(secret: string, response: ServerResponse): Promise<void> {
      const value = await sessions.redeemLink(secret);
      if (value === undefined) {
        return void response.writeHead(401, { 'content-type': 'text/plain; charset=utf-8' }).end(`${SPENT_LINK}\n`);
      }
      response.writeHead(303, { ...cookieOf(value), location: '/' }).end();
    },

    async byPassword(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const { person, password } = parseInput(signInSchema, await readBody(request, MAX_SIGN_IN_BYTES));
      const value = await signIn(services, { person, address: addressOf(request, proxied) }, password);
      response.writeHead(204, cookieOf(value)).end();
    },

    async byNewPassword(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const { secret, password } = parseInput(setPasswordSchema, await readBody(request, MAX_SIGN_IN_BYTES));
      response.writeHead(204, cookieOf(await setPassword(services, secret, password))).end();
    },
  };
}
