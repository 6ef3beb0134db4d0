import { randomUUID } from 'node:crypto';
import type { Instance } from '../../core/instance.ts';
import { type Words, wordsOf } from '../../core/words.ts';
import type { DeliveryTable } from '../../store/tables.ts';
import { type Context, readInstance } from '../context.ts';
import type { Delivery } from '../effects.ts';
import type { Entries } from '../entries.ts';
import type { Gateway } from '../extensions/schema.ts';
import { GATEWAY, sendText } from '../extensions/text-messages.ts';
import { sendEmail } from './email.ts';
import type { Channel, NoticeEffect } from './schema.ts';
import { sendWebhook } from './webhook.ts';
import { TRIAL_WORDING, wordingOf } from './wording.ts';

const KEPT_FOR = 30 * 86_400_000;
const TRIM_EVERY = 3_600_000;
const LONGEST_ERROR = 500;

type Attempt = Pick<DeliveryTable, 'channel' | 'event' | 'recipient' | 'instance'>;

interface Message extends Attempt {
  /** For a person. */
  words: Words;
  /** For a webhook. */
  body: object;
}

/** All that a notice may say of its document: of a secret one, nothing. */
function disclosed(instance: Instance | undefined, { outcome }: NoticeEffect) {
  if (instance?.secrecy !== 0) return undefined;
  const { title, flow, businessKey, documentNumber } = instance;
  return { title, flow, businessKey, documentNumber, outcome };
}

/** Sends notices, and logs every attempt. */
export class Courier {
  readonly #context: Context;
  readonly #entries: Entries;
  #trimmedAt = Number.NEGATIVE_INFINITY;

  constructor(context: Context, entries: Entries) {
    this.#context = context;
    this.#entries = entries;
  }

  /** A notice whose channel or address has been removed meanwhile is dropped. */
  async send(notice: NoticeEffect, delivery: Delivery): Promise<void> {
    const { channel, event, instance, people, from, state } = notice;
    const about = disclosed(await readInstance(this.#context, instance), notice);
    const words = wordingOf(notice, about?.title, from && this.#context.catalog.directory.nameOf(from));
    const body = {
      type: `document.${event}`,
      timestamp: new Date(notice.at).toISOString(),
      data: { instance, people, actor: from, state, secret: !about, ...about },
    };
    const recipient = notice.webhook ?? people[0] ?? '';
    await this.#deliver({ channel, event, instance, recipient, words, body }, delivery);
  }

  /** Sends a test message at once, not through the outbox. False if there is no such channel or address. */
  trial(channel: Channel, recipient: string, signal: AbortSignal): Promise<boolean> {
    const body = { type: 'test', timestamp: new Date(this.#context.clock.now()).toISOString(), data: {} };
    const message = { channel, event: 'test', instance: null, recipient, words: TRIAL_WORDING, body } as const;
    return this.#deliver(message, { key: `test-${randomUUID()}`, signal });
  }

  /** Records how `sending` ends, and ends the same way. */
  readonly logged = async (attempt: Attempt, sending: Promise<unknown>): Promise<void> => {
    try {
      await sending;
    } catch (error) {
      await this.#log(attempt, wordsOf(error));
      throw error;
    }
    await this.#log(attempt);
  };

  async #deliver(message: Message, delivery: Delivery): Promise<boolean> {
    const send = await this.#senderOf(message, delivery);
    if (send) await this.logged(message, send());
    return send !== undefined;
  }

  async #senderOf({ channel, recipient, words, body }: Message, delivery: Delivery) {
    const { channels, catalog } = this.#context;
    if (channel === 'webhook') {
      const webhook = channels.webhooks.find(({ name }) => name === recipient);
      return webhook && (() => sendWebhook(webhook, body, delivery));
    }
    const { name = recipient, mobile, email: address } = catalog.directory.person(recipient) ?? {};
    if (channel === 'text') {
      const gateway = await this.#entries.get<Gateway>(...GATEWAY);
      if (!gateway || !mobile) return undefined;
      const parts = { mobile, text: words.zh, name, person: recipient, id: delivery.key };
      return () => sendText(gateway, parts, delivery.signal);
    }
    const { email } = channels;
    if (!email || !address) return undefined;
    const [from, subject] = [catalog.settings.name, words[email.language]];
    const letter = { to: { name, address }, from, subject, text: `${subject}\n\n-- \n${from}\n` };
    return () => sendEmail(email, letter, delivery);
  }

  /** A log that cannot be written must not have a notice sent twice. */
  async #log({ channel, event, recipient, instance }: Attempt, failure?: Words): Promise<void> {
    const { writer, clock, sequence, changes, report } = this.#context;
    const at = clock.now();
    await writer
      .write(async ({ db }) => {
        const [error, errorZh] = [failure?.en, failure?.zh].map((text) => text?.slice(0, LONGEST_ERROR) ?? null);
        const row = { id: sequence.next(), at, channel, event, recipient, instance, error, errorZh };
        await db.insertInto('T_Delivery').values(row).execute();
        if (at - this.#trimmedAt < TRIM_EVERY) return;
        this.#trimmedAt = at;
        await db
          .deleteFrom('T_Delivery')
          .where('at', '<', at - KEPT_FOR)
          .execute();
      })
      .catch(report);
    changes.touch('queues');
  }
}
