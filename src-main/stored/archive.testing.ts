import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

// A workspace is kept as one zip, in which git changes no line ending, drops no empty folder and ignores no file.
export const VERSIONS = join(import.meta.dirname, 'versions');
const RECORD = 'record.json';
const WORKSPACE = 'workspace/';

/** The API shows when a template was changed, which a zip would not keep exactly. */
export function stampTemplates(dir, now) {
  for (const name of readdirSync(join(dir, 'Mode'))) utimesSync(join(dir, 'Mode', name), now / 1000, now / 1000);
}

export function pack(dir, record) {
  const entries = readdirSync(dir, { recursive: true }).map((name) => {
    const [path, entry] = [join(dir, name), WORKSPACE + name.replaceAll(sep, '/')];
    return statSync(path).isDirectory() ? [`${entry}/`, new Uint8Array()] : [entry, readFileSync(path)];
  });
  return zipSync({ ...Object.fromEntries(entries), [RECORD]: strToU8(JSON.stringify(record, null, 1)) }, { level: 9 });
}

export function unpack(file, folder) {
  const { [RECORD]: text, ...entries } = unzipSync(readFileSync(file));
  for (const [name, bytes] of Object.entries(entries)) {
    const [path, isFolder] = [join(folder, name), name.endsWith('/')];
    mkdirSync(isFolder ? path : dirname(path), { recursive: true });
    if (!isFolder) writeFileSync(path, bytes);
  }
  const [dir, record] = [join(folder, WORKSPACE), JSON.parse(strFromU8(text))];
  stampTemplates(dir, record.now);
  return { dir, record };
}
