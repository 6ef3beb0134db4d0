import { WordedError, type Words } from '../core/words.ts';

const CAUSES: [codes: string[], Words][] = [
  [['ENOSPC', 'EDQUOT'], { en: 'the disk is full', zh: '磁盘空间不足' }],
  [['EBUSY', 'ETXTBSY'], { en: 'another program has it open', zh: '文件正被其他程序占用' }],
  [['EACCES', 'EPERM'], { en: 'it is locked, or permission is denied', zh: '文件被锁定或没有权限' }],
  [['EROFS'], { en: 'the disk is read-only', zh: '磁盘为只读' }],
  [['ENOENT'], { en: 'a file, folder or share is missing', zh: '文件、文件夹或共享不存在' }],
  [['ENOTDIR', 'EISDIR', 'EEXIST'], { en: 'something else has its place', zh: '该位置被其他文件或文件夹占用' }],
  [['ESTALE', 'ETIMEDOUT', 'EHOSTDOWN', 'ENOTCONN'], { en: 'the share does not answer', zh: '共享没有响应' }],
];
const OTHER: Words = { en: 'the file system refused', zh: '文件系统报错' };

/** Why the file system failed, with its code. Undefined for an error that is not the file system's. */
export function troubleOf(error: unknown): Words | undefined {
  const { syscall, code = '' } = error as NodeJS.ErrnoException;
  if (!syscall) return undefined;
  const [, { en, zh }] = CAUSES.find(([codes]) => codes.includes(code)) ?? [[], OTHER];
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
