import type { Words } from '../words.ts';
import type { Flaw } from './checks/check.ts';
import { type FlowFile, nameOf } from './schema.ts';

/**
 * Findings name statuses and disposals by key, as a file does. Away from the file they go by name. A design check,
 * which has no scenario, may quote other words too, so only its own element is renamed.
 */
export function withNames({ statuses, disposals }: FlowFile, finding: Flaw & { scenario?: unknown }): Words {
  const { message, scenario, status, disposal } = finding;
  const only = scenario ? undefined : [status, disposal];
  const named = (text: string) =>
    text.replace(/(?<!= )(["“])([\p{L}\p{N}_-]+)(["”])/gu, (_, open: string, key: string, close: string) => {
      const [element, namesake] = [...statuses, ...disposals].filter((one) => one.key === key);
      return open + (element && !namesake && (only?.includes(key) ?? true) ? nameOf(element) : key) + close;
    });
  return { en: named(message.en), zh: named(message.zh) };
}
