import { FILE_TROUBLES } from '../core/foreign-errors.ts';
import { WordedError, type Words } from '../core/words.ts';

const OTHER: Words = { en: 'the file system refused', zh: '文件系统报错' };

/** Why the file system failed, with its code. Undefined for an error that is not the file system's. */
export function troubleOf(error: unknown): Words | undefined {
  const { syscall, code = '' } = error as NodeJS.ErrnoException;
  if (!syscall) return undefined;
  const [, { en, zh }] = FILE_TROUBLES.find(([codes]) => codes.includes(code)) ?? [[], OTHER];
  return { en: `${en} (${code})`, zh: `${zh}（${code}）` };
}

/** Throws the error again: if it is the file system's, in both languages and with the path, for an admin. */
export function explainTrouble(error: unknown): never {
  const cause = troubleOf(error);
  if (!cause) throw error;
  const { path, dest } = error as NodeJS.ErrnoException & { dest?: string };
  const where = [path, dest].flatMap((one) => (one ? ` '${one}'` : [])).join(' →');
  throw new WordedError(`A file cannot be read or written: ${cause.en}${where}`, `无法读写文件：${cause.zh}${where}`);
}
