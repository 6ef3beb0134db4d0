import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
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

/** A file or folder under `resources/`. */
export function resourcePath(...segments: string[]): string {
  return join(packageRoot(), 'resources', ...segments);
}

/** The folder of the built console, which holds `index.html`. */
export function rendererPath(): string {
  const out = isBuilt ? dirname(here) : resolve(packageRoot(), process.env.LIUZHUAN_OUT ?? 'out');
  return join(out, 'renderer');
}
