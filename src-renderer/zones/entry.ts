import { client, type Inputs, type Outputs } from '../shared/api.ts';
import type { Remote } from '../shared/transfer.ts';

export type Zone = Inputs['zones']['list']['zone'];
export type Entry = Outputs['zones']['list']['entries'][number];

export interface Located {
  zone: Zone;
  entry: Entry;
}

export const realName = ({ label, name }: Entry): string => label || name;

export const remoteOf = ({ zone, entry }: Located): Remote => ({
  name: realName(entry),
  size: entry.size,
  path: `/zones/${zone}/file?${new URLSearchParams({ path: entry.path })}`,
  read: (range) => client.zones.read({ zone, path: entry.path, ...range }),
});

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

export function formatOf(entry: Entry): 'image' | 'text' | 'pdf' | 'docx' | undefined {
  const extension = extensionOf(entry);
  if (extension === 'pdf' || extension === 'docx') return extension;
  if (TEXTS.has(extension)) return 'text';
  return IMAGE_TYPES.has(extension) ? 'image' : undefined;
}
