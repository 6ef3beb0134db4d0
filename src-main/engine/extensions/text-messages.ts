import type { TextMessageEffect } from '../../core/decision.ts';
import type { Directory } from '../../core/directory/directory.ts';
import { messageOf } from '../../store/workspace-error.ts';
import type { Delivery } from '../effects.ts';
import { post } from './post.ts';
import type { Gateway } from './schema.ts';
import { fillTemplate } from './template.ts';

/** Past this many failures the gateway is taken to be down, and the rest wait for the next attempt. */
const MOST_FAILURES = 3;

export class TextMessages {
  /** For each effect that has failed, who is still to be texted: those not yet tried, then those who failed. */
  readonly #unsent = new Map<string, string[]>();

  async send(gateway: Gateway, directory: Directory, effect: TextMessageEffect, { key, signal }: Delivery) {
    const { from, title, people } = effect;
    const text = `${from ? directory.nameOf(from) : ''}催您尽快办理${title ? `《${title}》` : '一份待办文件'}。`;
    const waiting = this.#unsent.get(key) ?? people;
    const failures = new Map<string, string>();
    let tried = 0;
    for (const person of waiting) {
      if (failures.size === MOST_FAILURES) break;
      tried++;
      const { name = person, mobile } = directory.person(person) ?? {};
      if (!mobile) continue;
      const id = `${key}-${people.indexOf(person)}`;
      await post(gateway, fillTemplate(gateway.body, { mobile, text, name, person, id }), id, signal).catch((error) =>
        failures.set(person, `The text to ${name} failed: the gateway ${messageOf(error)}`),
      );
    }
    this.#unsent.delete(key);
    if (failures.size === 0) return;
    this.#unsent.set(key, [...waiting.slice(tried), ...failures.keys()]);
    throw new Error([...failures.values()].join('\n'));
  }
}
