import { hash } from 'node:crypto';
import { posix } from 'node:path';

/** Leaves room, within the usual 255 bytes, for the suffix that tells twins apart. */
const MAX_BYTES = 200;
const UNSAFE = /[\p{Cc}\p{Bidi_Control}/\\:*?"<>|]|^[. ]|[. ]$/gu;
const RESERVED = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

const escaped = (text: string) => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');

function splitExtension(name: string): [stem: string, extension: string] {
  const extension = posix.extname(name);
  return extension.length > 16 ? [name, ''] : [name.slice(0, name.length - extension.length), extension];
}

/** One path segment that every file system accepts, and that is the name itself wherever it can be. */
export function safeName(name: string): string {
  const safe = (name.toWellFormed().replace(UNSAFE, escaped) || '_').replace(RESERVED, '_$&');
  if (Buffer.byteLength(safe) <= MAX_BYTES) return safe;
  const [stem, extension] = splitExtension(safe);
  const tail = `~${hash('sha256', name).slice(0, 8)}${extension}`;
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_BYTES - Buffer.byteLength(tail)));
  return stem.slice(0, read) + tail;
}

export const asciiName = (name: string): string => safeName(name.replace(/[^ -~]+/g, escaped));

/** Names with the same key are one file on Windows or macOS. */
export const twinKey = (path: string): string => path.normalize('NFC').toUpperCase();

/** The first of `name`, `name (2)` and so on that `accepts` takes. */
export function firstName(name: string, accepts: (candidate: string) => boolean): string {
  const [stem, extension] = splitExtension(safeName(name));
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? stem + extension : `${stem} (${count})${extension}`;
    if (accepts(candidate)) return candidate;
  }
}

/** Derived from `identity`, so that placing a file again gives it the same name. */
export function guidName(identity: string, name: string): string {
  const guid = hash('sha256', identity).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
  return `{${guid.toUpperCase()}}${/\.[a-z\d]{1,16}$/i.exec(name)?.[0] ?? ''}`;
}
