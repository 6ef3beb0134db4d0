import type { BigIntStats } from 'node:fs';
import { chmod, copyFile, link, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode, ifPresent, makeFolder, syncFile, syncFolder } from '../store/durable.ts';
import type { FileTable } from '../store/tables.ts';
import { contentPath, instanceFolder, type Site } from './layout.ts';
import type { FileEffect, Plan } from './plan.ts';

/** The file system has no links, none across to this folder, or no more for this file. */
const CANNOT_LINK = new Set(['EXDEV', 'EPERM', 'ENOTSUP', 'ENOSYS', 'EMLINK', 'EISDIR', 'UNKNOWN']);

export async function copyDurably(source: string, target: string, mode: number): Promise<void> {
  await copyFile(source, target);
  await chmod(target, 0o644);
  await syncFile(target);
  await chmod(target, mode);
}

/** The same for all the links to one file, until it is changed. */
export const diskIdentity = ({ dev, ino, size, mtimeNs }: BigIntStats): string => `${dev} ${ino} ${size} ${mtimeNs}`;

/** Nothing is at `target` yet. */
export async function linkNew(source: string, target: string): Promise<void> {
  try {
    await link(source, target);
  } catch (error) {
    if (!CANNOT_LINK.has(errorCode(error) ?? '')) throw error;
    await copyDurably(source, target, 0o444);
  }
}

export async function linkOrCopy(source: string, target: string): Promise<void> {
  await rm(target, { force: true });
  await linkNew(source, target);
}

async function removeIfEmpty(folder: string): Promise<void> {
  await ifPresent(rmdir(folder)).catch((error) => {
    if (errorCode(error) !== 'ENOTEMPTY' && errorCode(error) !== 'EEXIST') throw error;
  });
}

/** Safe to repeat from any point. Files leave other zones only once the archive's are on disk. */
export async function carryOut(site: Site, effect: FileEffect, { add, remove }: Plan): Promise<void> {
  const home = ({ zone }: FileTable) => instanceFolder(site, zone, effect.instance, effect.place);
  const pathOf = (file: FileTable) => join(home(file), file.path);
  const removeFiles = async (files: FileTable[]) => {
    for (const file of files) await ifPresent(rm(pathOf(file)));
  };

  // A file that is replaced within its zone goes first: its successor's name may differ from it only by case.
  const filled = new Set(add.map(({ zone }) => zone));
  await removeFiles(remove.filter(({ zone }) => filled.has(zone)));
  for (const [folder, files] of Map.groupBy(add, (file) => dirname(pathOf(file)))) {
    await makeFolder(folder);
    for (const file of files) await linkOrCopy(contentPath(site, file.content), pathOf(file));
    await syncFolder(folder);
  }
  await removeFiles(remove.filter(({ zone }) => !filled.has(zone)));
  for (const folder of new Set([...remove.map((file) => dirname(pathOf(file))), ...remove.map(home)])) {
    await removeIfEmpty(folder);
  }
}
