import type { IncomingMessage } from 'node:http';
import { os } from '@orpc/server';
import { type ApiError, failure } from '../errors.ts';
import { explainOrLog } from '../faults.ts';
import type { Services } from '../services.ts';
import type { Caller, Identify } from './caller.ts';

export interface Context {
  services: Services;
  identify: Identify;
  /** Under /api/v1 only. A route may set the status of its success. */
  http?: { request: IncomingMessage; status?: number };
}

export const unauthorized = (): ApiError =>
  failure(
    'unauthorized',
    'Send a valid token as "Authorization: Bearer TOKEN", or sign in.',
    '请以“Authorization: Bearer 令牌”提供有效令牌，或先登录。',
  );

const RULES = {
  anyone: { allows: () => true, en: 'a token or a session', zh: '令牌或已登录的会话' },
  signedIn: { allows: ({ session }) => session !== undefined, en: 'a signed-in person', zh: '已登录的人员' },
  participant: {
    allows: ({ session, anyActor }) => session !== undefined || anyActor,
    en: 'a signed-in person, or a service or admin token',
    zh: '已登录的人员，或 service、admin 令牌',
  },
  monitoring: {
    allows: ({ session, admin }) => session === undefined || admin,
    en: "a token, or an admin's session",
    zh: '令牌或已登录的管理员',
  },
  designer: { allows: ({ designer }) => designer, en: 'a designer or an admin', zh: '流程设计者或管理员' },
  admin: { allows: ({ admin }) => admin, en: 'an admin', zh: '管理员' },
} satisfies Record<string, { allows(caller: Caller): boolean; en: string; zh: string }>;
export type Rule = keyof typeof RULES;

export function admit(identify: Identify, rule: Rule): Caller {
  const caller = identify();
  if (!caller) throw unauthorized();
  const { allows, en, zh } = RULES[rule];
  if (!allows(caller)) throw failure('forbidden', `This needs ${en}.`, `此操作仅限${zh}。`);
  return caller;
}

export function requireActor({ anyActor, person }: Caller, actor: string): void {
  if (anyActor || person === actor) return;
  throw failure(
    'forbidden',
    `You act only as yourself, not as "${actor}".`,
    `只能以本人身份操作，不能代替“${actor}”。`,
  );
}

/** Every route starts from one of these, so it cannot be written without a rule. The rule comes before the input. */
function guarded(rule: Rule) {
  return os
    .$context<Context>()
    .$meta<{ rule: Rule }>({ rule })
    .use(async ({ context, next }) => {
      try {
        return await next({ context: { caller: admit(context.identify, rule) } });
      } catch (error) {
        throw explainOrLog(error, context.services);
      }
    });
}

export const anyone = guarded('anyone');
export const signedIn = guarded('signedIn');
export const participant = guarded('participant');
export const monitoring = guarded('monitoring');
export const designer = guarded('designer');
export const admin = guarded('admin');
