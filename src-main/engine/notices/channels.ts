import type { Change } from '../../core/decision.ts';
import type { Directory } from '../../core/directory/directory.ts';
import { inputError } from '../../core/input/error.ts';
import type { By } from '../audit.ts';
import type { Entries } from '../entries.ts';
import { withoutSecrets, withSecretsOf } from '../extensions/secrets.ts';
import { happeningsOf } from './happenings.ts';
import type { Email, NoticeEffect, NoticeEvent, SignedWebhook, Texts, Webhook } from './schema.ts';
import { newSigningSecret } from './webhook.ts';

const NOTICES = 'notices';
const WEBHOOK = 'webhook';
export const MOST_WEBHOOKS = 20;

/** Who is told of what, and how. Held in memory, since each batch asks. */
export class Channels {
  /** False while nothing is subscribed to, and then a batch does no more for notices than read this. */
  active = false;
  texts: Texts = { events: [] };
  email?: Email;
  webhooks: SignedWebhook[] = [];
  readonly #entries: Entries;

  constructor(entries: Entries) {
    this.#entries = entries;
  }

  async reload(): Promise<void> {
    this.texts = (await this.#entries.get(NOTICES, 'text')) ?? { events: [] };
    this.email = await this.#entries.get(NOTICES, 'email');
    this.webhooks = (await this.#entries.list<SignedWebhook>(WEBHOOK)).map(({ body }) => body);
    this.active = [this.texts, this.email, ...this.webhooks].some((channel) => channel?.events.length);
  }

  /** One for each person and channel, so that one bad address repeats nobody else's notice. */
  noticesOf(changes: readonly Change[], directory: Directory): NoticeEffect[] {
    return changes.flatMap(happeningsOf).flatMap((happening) => {
      const wants = (channel?: { events: readonly NoticeEvent[] }) => channel?.events.includes(happening.event);
      const notice = { kind: 'notice', ...happening } as const;
      const toEach = (channel: 'text' | 'email', address: 'mobile' | 'email') =>
        happening.people.flatMap((id) => {
          const person = directory.person(id);
          return person?.active && person[address] ? { ...notice, channel, people: [id] } : [];
        });
      return [
        ...(wants(this.texts) ? toEach('text', 'mobile') : []),
        ...(wants(this.email) ? toEach('email', 'email') : []),
        ...this.webhooks.filter(wants).map(({ name }) => ({ ...notice, channel: 'webhook' as const, webhook: name })),
      ];
    });
  }

  /** Without passwords, header values and signing secrets. */
  list(): { texts: Texts; email: Email | null; webhooks: Webhook[] } {
    return {
      texts: this.texts,
      email: this.email ? { ...this.email, password: '' } : null,
      webhooks: this.webhooks.map(({ secret: _, ...webhook }) => withoutSecrets(webhook)),
    };
  }

  setTexts(texts: Texts, by: By): Promise<void> {
    return this.#store(NOTICES, 'text', texts, by);
  }

  /** A blank password keeps the stored one, which never follows the account to another server. */
  async setEmail(email: Email | null, by: By): Promise<void> {
    if (!email) return this.#store(NOTICES, 'email', undefined, by);
    const isSame = (['host', 'port', 'user'] as const).every((key) => this.email?.[key] === email[key]);
    const password = email.user && (email.password || (isSame && this.email?.password) || '');
    if (email.user && !password) {
      throw inputError(
        'Type the password. A stored one is kept only for the same server and user.',
        '请填写密码。已保存的密码只对同一服务器和用户沿用。',
      );
    }
    await this.#store(NOTICES, 'email', { ...email, password }, by);
  }

  /** Gives the signing secret if it is new. It is never given again. */
  async saveWebhook(webhook: Webhook, renew: boolean, by: By): Promise<string | undefined> {
    const stored = this.webhooks.find(({ name }) => name === webhook.name);
    if (!stored && this.webhooks.length >= MOST_WEBHOOKS)
      throw inputError(
        `A workspace has at most ${MOST_WEBHOOKS} webhooks.`,
        `最多只能有 ${MOST_WEBHOOKS} 个 Webhook。`,
      );
    const secret = stored && !renew ? stored.secret : newSigningSecret();
    await this.#store(WEBHOOK, webhook.name, { ...withSecretsOf(stored, webhook), secret }, by);
    return secret === stored?.secret ? undefined : secret;
  }

  removeWebhook(name: string, by: By): Promise<void> {
    return this.#store(WEBHOOK, name, undefined, by);
  }

  async #store(kind: typeof NOTICES | typeof WEBHOOK, name: string, body: object | undefined, by: By): Promise<void> {
    await (body ? this.#entries.put(kind, name, body, by) : this.#entries.remove(kind, name, by));
    await this.reload();
  }
}
