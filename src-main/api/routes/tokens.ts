import { z } from 'zod';
import { idSchema } from '../../core/names.ts';
import { byOf } from '../access/caller.ts';
import { ROLES } from '../access/roles.ts';
import { admin } from '../access/rules.ts';
import { notFound } from '../errors.ts';
import { byId } from '../inputs.ts';

const role = z.enum(ROLES);
const tokenSchema = z.object({ id: z.string(), name: z.string(), role, createdAt: z.number() });

export const tokens = {
  list: admin
    .route({ method: 'GET', path: '/tokens', summary: 'The tokens in force' })
    .output(z.array(tokenSchema))
    .handler(({ context }) => context.services.engine.tokens.list()),

  create: admin
    .route({ method: 'POST', path: '/tokens', summary: 'Make a token, which is shown only now' })
    .input(
      z.strictObject({
        role,
        name: idSchema.default('default').describe('The calling system, which scopes command ids'),
      }),
    )
    .output(tokenSchema.extend({ token: z.string() }))
    .handler(async ({ input, context }) => {
      const { secret, ...created } = await context.services.engine.tokens.create(input, byOf(context.caller));
      return { ...created, token: secret };
    }),

  revoke: admin
    .route({ method: 'DELETE', path: '/tokens/{id}', summary: 'End a token at once' })
    .input(byId)
    .handler(async ({ input: { id }, context }) => {
      if (!(await context.services.engine.tokens.revoke(id, byOf(context.caller)))) throw notFound('token', '令牌', id);
    }),
};
