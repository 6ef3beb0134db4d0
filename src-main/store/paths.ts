import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const isBuilt = import.meta.url.endsWith('.js');
const here = dirname(fileURLToPath(import.meta.url));

function packageRoot(folder = here): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error(`No package.json above ${here}`);
  return packageRoot(dirname(folder));
}

/** The file to start for `NAME.worker.ts`, which must sit beside the module whose `import.meta.url` is given. */
export function workerPath(moduleUrl: string, name: string): string {
  return fileURLToPath(new URL(`./${name}.worker.${isBuilt ? 'js' : 'ts'}`, moduleUrl));
}

/** A file or folder under `resources/`, which a desktop package keeps beside its archive. */
export function resourcePath(...segments: string[]): string {
  return join(packageRoot().replace(/\.asar$/, '$&.unpacked'), 'resources', ...segments);
}

/** The folder of the built console, which holds `index.html`. */
export function rendererPath(): string {
  const out = isBuilt ? dirname(here) : resolve(packageRoot(), process.env.LIUZHUAN_OUT ?? 'out');
  return join(out, 'renderer');
}

/** Not Electron's `userData`: the browser fallback has no Electron, and SQLite must stay off a roaming profile. */
export function dataFolder(): string {
  const { LIUZHUAN_DATA, LOCALAPPDATA, XDG_CONFIG_HOME } = process.env;
  if (LIUZHUAN_DATA) return LIUZHUAN_DATA;
  if (process.platform === 'win32') return join(LOCALAPPDATA ?? homedir(), 'Liuzhuan');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Liuzhuan');
  return join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'Liuzhuan');
}

/** One spelling for a folder, however it was reached and whether or not it exists yet. */
export function canonicalPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(canonicalPath(dirname(absolute)), basename(absolute));
}
