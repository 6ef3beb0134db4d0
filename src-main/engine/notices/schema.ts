import { z } from 'zod';
import { isLoopback } from '../../store/loopback.ts';
import { endpointSchema, timeLimitSchema } from '../extensions/schema.ts';

const NOTICE_EVENTS = ['work', 'urge', 'deadline', 'end'] as const;
export type NoticeEvent = (typeof NOTICE_EVENTS)[number];
export type Channel = 'text' | 'email' | 'webhook';

const eventsSchema = z.array(z.enum(NOTICE_EVENTS)).max(NOTICE_EVENTS.length);

export const textsSchema = z.strictObject({
  events: z
    .array(z.enum(NOTICE_EVENTS).exclude(['urge']))
    .max(NOTICE_EVENTS.length)
    .describe('Besides urging, which is always texted once there is a gateway'),
});
export type Texts = z.infer<typeof textsSchema>;

export const addressSchema = z.email().max(254);

export const emailSchema = z
  .strictObject({
    host: z.union([z.hostname(), z.ipv6()], { error: 'write a host name or an IP address, with no scheme or port' }),
    port: z.int().min(1).max(65_535).default(587),
    security: z.enum(['starttls', 'tls', 'none']).default('starttls'),
    user: z.string().max(254).default(''),
    password: z.string().max(1_000).default('').describe('It is listed as "", and saving "" keeps the stored one'),
    from: addressSchema,
    language: z.enum(['zh', 'en']).default('zh'),
    timeLimit: timeLimitSchema,
    events: eventsSchema,
  })
  .refine(({ user, security, host }) => !user || security !== 'none' || isLoopback(host), {
    path: ['security'],
    error: 'a password would cross the network in clear: choose STARTTLS or TLS',
  });
export type Email = z.infer<typeof emailSchema>;

export const webhookSchema = endpointSchema.extend({ events: eventsSchema });
export type Webhook = z.infer<typeof webhookSchema>;
export type SignedWebhook = Webhook & { secret: string };

/** Something that happened to a document, and whom it concerns. */
export interface Happening {
  event: NoticeEvent;
  instance: string;
  at: number;
  people: string[];
  from?: string;
  /** For an end. */
  state?: string;
  outcome?: string;
}

/** It holds none of the document's words: they are read when it is sent, under the secrecy of that moment. */
export interface NoticeEffect extends Happening {
  kind: 'notice';
  channel: Channel;
  webhook?: string;
}
