import { lstat, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { WordedError } from '../core/words.ts';
import { ifPresent, makeFolder, replaceFile } from '../store/durable.ts';
import { resourcePath } from '../store/paths.ts';
import { type Site, zoneRoot } from './layout.ts';
import { safeName } from './names.ts';

export const MAX_TEMPLATE_BYTES = 20 * 1024 * 1024;

export interface Template {
  name: string;
  size: number;
  modifiedAt: number;
}

/** Word keeps a `~$` file beside whatever it has open. */
export const isTemplateName = (name: string): boolean => safeName(name) === name && /^(?!~\$).+\.docx$/i.test(name);

const pathOf = (site: Site, name: string) => join(zoneRoot(site, 'templates'), name);

/** A symbolic link is no template: it could lead out of the zone. */
async function findTemplate(site: Site, name: string): Promise<Template | undefined> {
  const status = isTemplateName(name) ? await ifPresent(lstat(pathOf(site, name))) : undefined;
  return status?.isFile() ? { name, size: status.size, modifiedAt: Math.round(status.mtimeMs) } : undefined;
}

export async function listTemplates(site: Site): Promise<Template[]> {
  const names = (await ifPresent(readdir(zoneRoot(site, 'templates')))) ?? [];
  const found = await Promise.all(names.sort().map((name) => findTemplate(site, name)));
  return found.filter((template) => template !== undefined);
}

/** Undefined if there is none. */
export async function readTemplate(site: Site, name: string): Promise<Buffer<ArrayBuffer> | undefined> {
  const template = await findTemplate(site, name);
  if (template && template.size > MAX_TEMPLATE_BYTES) {
    throw new WordedError(`The template "${name}" is larger than 20 MB.`, `模板“${name}”超过了 20 MB。`);
  }
  return template && readFile(pathOf(site, name));
}

const writers = new Map<string, LimitFunction>();

/** `name` has passed `isTemplateName`. One at a time, since two of one name would share their unfinished file. */
export function writeTemplate(site: Site, name: string, bytes: Uint8Array): Promise<void> {
  const path = pathOf(site, name);
  const inTurn = writers.get(path) ?? pLimit(1);
  writers.set(path, inTurn);
  return inTurn(async () => {
    await makeFolder(zoneRoot(site, 'templates'));
    await replaceFile(path, bytes);
  });
}

/** False if there is none. */
export async function removeTemplate(site: Site, name: string): Promise<boolean> {
  if (!(await findTemplate(site, name))) return false;
  await rm(pathOf(site, name));
  return true;
}

/** The 发文 template and the routing slip. */
export async function addStandardTemplates(site: Site): Promise<void> {
  for (const name of await readdir(resourcePath('templates'))) {
    await writeTemplate(site, name, await readFile(resourcePath('templates', name)));
  }
}
