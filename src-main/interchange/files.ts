import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { NamedText } from '../core/flow/file.ts';
import { InputError, inputError } from '../core/input/error.ts';
import { LIMITS } from '../core/limits.ts';
import type { Words } from '../core/words.ts';
import { ifPresent, makeFolder, replaceFile } from '../store/durable.ts';
import { decodeText } from './text.ts';

const IS_FOLDER: Words = { en: 'this is a folder; name a file', zh: '这是文件夹，请指定文件' };
const CAUSES: Record<string, Words> = {
  ENOENT: { en: 'no such file or folder', zh: '文件或文件夹不存在' },
  EISDIR: IS_FOLDER,
  EACCES: { en: 'no permission to read it', zh: '没有读取权限' },
};

export function unreadable(file: string, { code = '', message }: NodeJS.ErrnoException): InputError {
  return new InputError([{ file, message: CAUSES[code] ?? { en: message, zh: message } }]);
}

/** Reads one byte past the limit at most, whatever the path names. */
export async function readUserFile(file: string, most: number = LIMITS.fileSize): Promise<Buffer<ArrayBuffer>> {
  const bytes = await buffer(createReadStream(file, { end: most })).catch((error) => {
    throw unreadable(file, error);
  });
  if (bytes.length <= most) return bytes;
  const limit = `${most / 1e6} MB`;
  throw inputError(`the file is larger than ${limit}`, `文件超过 ${limit}`, { file });
}

export const readUserText = async (name: string): Promise<NamedText> => ({
  name,
  text: decodeText(await readUserFile(name)),
});

/** Makes its folder if need be, and replaces an earlier file only with a whole one. */
export async function writeUserFile(file: string, content: string | Uint8Array): Promise<void> {
  const path = resolve(file);
  if (/[\\/]$/.test(file) || (await ifPresent(stat(path)))?.isDirectory())
    throw new InputError([{ file, message: IS_FOLDER }]);
  await makeFolder(dirname(path));
  await replaceFile(path, content);
}
