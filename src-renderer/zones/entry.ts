import type { Inputs, Outputs } from '../shared/api.ts';

export type Zone = Inputs['zones']['list']['zone'];
export type Entry = Outputs['zones']['list']['entries'][number];

/** An entry with the way to it: `path` is from the zone's root, and ends with its own name. */
export interface Located {
  zone: Zone;
  path: string;
  entry: Entry;
}

export const realName = ({ label, name }: Entry): string => label || name;

const IMAGE_TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['bmp', 'image/bmp'],
  ['svg', 'image/svg+xml'],
]);
const TEXTS = new Set(['txt', 'md', 'csv', 'tsv', 'log', 'json', 'xml', 'yaml', 'yml', 'html', 'htm']);

const extensionOf = (entry: Entry) => realName(entry).split('.').slice(1).at(-1)?.toLowerCase() ?? '';
export const imageTypeOf = (entry: Entry): string | undefined => IMAGE_TYPES.get(extensionOf(entry));
export const isText = (entry: Entry): boolean => TEXTS.has(extensionOf(entry));
