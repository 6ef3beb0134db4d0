import { z } from 'zod';
import { idSchema, keySchema } from '../../core/names.ts';
import { wordsOf } from '../../core/words.ts';
import { emailSchema, textsSchema, webhookSchema } from '../../engine/notices/schema.ts';
import { causeOf } from '../../store/causes.ts';
import { byOf, clearanceOf } from '../access/caller.ts';
import { admin } from '../access/rules.ts';
import { failure } from '../errors.ts';
import { flag } from '../inputs.ts';
import { pageOf, pagingOf, pagingShape } from '../paging.ts';

export const notices = {
  channels: admin
    .route({ method: 'GET', path: '/notices/channels', summary: 'Texts, e-mail and webhooks, less their secrets' })
    .handler(({ context }) => context.services.engine.channels.list()),

  setTexts: admin
    .route({ method: 'PUT', path: '/notices/texts', summary: 'Choose what is texted through the gateway' })
    .input(textsSchema)
    .handler(({ input, context }) => context.services.engine.channels.setTexts(input, byOf(context.caller))),

  setEmail: admin
    .route({ method: 'PUT', path: '/notices/email', summary: 'Set or remove the mail server' })
    .input(z.strictObject({ email: emailSchema.nullable() }))
    .handler(({ input, context }) => context.services.engine.channels.setEmail(input.email, byOf(context.caller))),

  saveWebhook: admin
    .route({ method: 'PUT', path: '/notices/webhooks/{name}', summary: 'Save a webhook; gives a new secret once' })
    .input(webhookSchema.extend({ renewSecret: z.boolean().default(false) }))
    .handler(async ({ input: { renewSecret, ...webhook }, context: { services, caller } }) => ({
      secret: await services.engine.channels.saveWebhook(webhook, renewSecret, byOf(caller)),
    })),

  removeWebhook: admin
    .route({ method: 'DELETE', path: '/notices/webhooks/{name}', summary: 'Remove a webhook' })
    .input(z.strictObject({ name: keySchema }))
    .handler(({ input, context }) => context.services.engine.channels.removeWebhook(input.name, byOf(context.caller))),

  test: admin
    .route({ method: 'POST', path: '/notices/tests', summary: 'Send a test message now' })
    .input(
      z.strictObject({
        channel: z.enum(['text', 'email', 'webhook']),
        recipient: idSchema.describe("A person's id, or a webhook's name"),
      }),
    )
    .handler(async ({ input: { channel, recipient }, context: { services, caller } }) => {
      await services.engine.audit({ by: byOf(caller), action: 'notices.test', subject: `${channel} ${recipient}` });
      const sent = await services.engine.courier.trial(channel, recipient, services.closing).catch((error) => {
        const { en, zh } = wordsOf(error);
        throw failure('conflict', en, `发送失败：${zh}`);
      });
      if (sent) return;
      throw failure(
        'not-found',
        `Nothing was sent: the channel is not set up, or "${recipient}" has no address for it.`,
        `未发送：该渠道尚未设置，或“${recipient}”没有相应的地址。`,
      );
    }),

  deliveries: admin
    .route({ method: 'GET', path: '/notices/deliveries', summary: 'Every attempt of the last 30 days, newest first' })
    .input(z.strictObject({ failed: flag.optional(), ...pagingShape }).prefault({}))
    .handler(async ({ input, context: { services, caller } }) => {
      const clearance = clearanceOf(services, caller.person);
      const page = await services.reader.read('deliveries', { ...pagingOf(input, ['long']), failed: input.failed });
      return pageOf(page, ({ secrecy, ...row }) =>
        (secrecy ?? 0) <= clearance
          ? row
          : {
              ...row,
              title: null,
              error: row.error && causeOf(row.error),
              errorZh: row.errorZh && causeOf(row.errorZh),
            },
      );
    }),
};
