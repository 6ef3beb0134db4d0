import type { TextMessageEffect } from '../../core/decision.ts';
import type { Directory } from '../../core/directory/directory.ts';
import { prefixed, WordedError, type Words, wordsOf } from '../../core/words.ts';
import type { Delivery } from '../effects.ts';
import type { Courier } from '../notices/courier.ts';
import { wordingOf } from '../notices/wording.ts';
import { post } from './post.ts';
import type { Gateway } from './schema.ts';
import { fillTemplate, type MessageParts } from './template.ts';

export const GATEWAY = ['gateway', 'text'] as const;
/** Past this many failures the gateway is taken to be down, and the rest wait for the next attempt. */
const MOST_FAILURES = 3;

export async function sendText(gateway: Gateway, parts: MessageParts, signal: AbortSignal): Promise<void> {
  await post(gateway, fillTemplate(gateway.body, parts), parts.id, signal).catch((error) => {
    throw prefixed(`The text to ${parts.name} failed: the gateway `, `发给${parts.name}的短信失败：网关`, error);
  });
}

export class TextMessages {
  /** For each effect that has failed, who is still to be texted: those not yet tried, then those who failed. */
  readonly #unsent = new Map<string, string[]>();
  readonly #logged: Courier['logged'];

  constructor(logged: Courier['logged']) {
    this.#logged = logged;
  }

  async send(gateway: Gateway, directory: Directory, effect: TextMessageEffect, { key, signal }: Delivery) {
    const { instance, reason: event, from, title, people } = effect;
    const text = wordingOf({ event }, title, from && directory.nameOf(from)).zh;
    const waiting = this.#unsent.get(key) ?? people;
    const failures = new Map<string, Words>();
    let tried = 0;
    for (const person of waiting) {
      if (failures.size === MOST_FAILURES) break;
      tried++;
      const { name = person, mobile } = directory.person(person) ?? {};
      if (!mobile) continue;
      const id = `${key}-${people.indexOf(person)}`;
      const sending = sendText(gateway, { mobile, text, name, person, id }, signal);
      await this.#logged({ channel: 'text', event, recipient: person, instance }, sending).catch((error) =>
        failures.set(person, wordsOf(error)),
      );
    }
    this.#unsent.delete(key);
    if (failures.size === 0) return;
    this.#unsent.set(key, [...waiting.slice(tried), ...failures.keys()]);
    const all = [...failures.values()];
    throw new WordedError(all.map(({ en }) => en).join('\n'), all.map(({ zh }) => zh).join('\n'));
  }
}
