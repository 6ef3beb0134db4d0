import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import { prefixed } from '../../core/words.ts';
import type { Delivery } from '../effects.ts';
import { post } from '../extensions/post.ts';
import type { SignedWebhook } from './schema.ts';

export const newSigningSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

/** As Standard Webhooks has it: every attempt has the same id, and a new time and signature. */
export async function sendWebhook(target: SignedWebhook, body: object, { key, signal }: Delivery): Promise<void> {
  const sentAt = new Date();
  const headers = {
    ...target.headers,
    'webhook-id': key,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': new Webhook(target.secret).sign(key, sentAt, JSON.stringify(body)),
  };
  await post({ ...target, headers }, body, key, signal).catch((error) => {
    throw prefixed(`The webhook "${target.name}" `, `Webhook“${target.name}”`, error);
  });
}
