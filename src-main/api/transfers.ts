import { TooLarge } from '../zones/contents.ts';
import { contentPath } from '../zones/layout.ts';
import { StoredFile } from '../zones/stored-file.ts';
import { troubleOf } from '../zones/trouble.ts';
import { BrokenOff } from '../zones/uploads.ts';
import { failure } from './errors.ts';
import { wholeNumber } from './inputs.ts';
import { tooLarge } from './limits.ts';
import type { Services } from './services.ts';

export const rangeShape = {
  offset: wholeNumber.min(0).optional().describe('The first byte wanted'),
  length: wholeNumber.min(0).optional().describe('How many; the rest by default'),
};
type Range = { offset?: number; length?: number };

/** `path` is where the blob is, if it is on disk. */
export function download(
  blob: Blob,
  name: string,
  { offset = 0, length = blob.size }: Range = {},
  path?: string,
): File {
  // The type never follows the name, so that no browser runs what a user uploaded.
  const [part, type] = [blob.slice(offset, offset + length), 'application/octet-stream'];
  return path ? new StoredFile(part, name, { path, offset, type }) : new File([part], name, { type });
}

export async function storedBytes({ engine }: Services, { name, content }: { name: string; content: string }) {
  const blob = await engine.contents.open(content);
  if (blob) return { name, blob, path: contentPath(engine.site, content) };
  throw failure(
    'not-found',
    `The bytes of "${name}" are missing from Store/. Ask an admin to repair the files, or to restore a backup.`,
    `Store/ 中缺少“${name}”的内容。请管理员修复文件，或从备份恢复。`,
  );
}

export function notStored(error: unknown): never {
  if (error instanceof TooLarge) throw tooLarge(error.limit);
  if (error instanceof BrokenOff) {
    throw failure(
      'conflict',
      'This upload was broken off, or a part came out of order. Send the file again.',
      '上传已中断，或分段顺序有误。请重新上传。',
    );
  }
  const cause = troubleOf(error);
  if (!cause) throw error;
  throw failure(
    'unavailable',
    `The file could not be stored: ${cause.en}. Ask an admin to see to it, then try again.`,
    `文件未能保存：${cause.zh}。请管理员处理后重试。`,
  );
}
