import { type FlowFile, nameOf } from './schema.ts';

/** Findings name statuses and disposals by key, as a file does. Away from the file they, or `only` these, go by name. */
export function withNames({ statuses, disposals }: FlowFile, message: string, only?: (string | undefined)[]): string {
  return message.replace(/(?<!= )(["“])([\p{L}\p{N}_-]+)(["”])/gu, (_, open: string, key: string, close: string) => {
    const [element, namesake] = [...statuses, ...disposals].filter((one) => one.key === key);
    return open + (element && !namesake && (only?.includes(key) ?? true) ? nameOf(element) : key) + close;
  });
}
