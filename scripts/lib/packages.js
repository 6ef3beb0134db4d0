import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensure } from './cache.js';
import { npm } from './processes.js';
import { step } from './progress.js';

// Every binary comes prebuilt. With scripts on, npm would still start node-gyp, which needs Python and a compiler.
const FLAGS = ['--include=dev', '--include=optional', '--ignore-scripts'];

const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages;
const libc = () => (process.report.getReport().header.glibcVersionRuntime ? 'glibc' : 'musl');

/** Optional packages count when they are this machine's binaries: an install under an old Node leaves some out. */
function isNeeded({ optional, os, cpu, libc: libcs }) {
  if (!optional) return true;
  return os?.includes(process.platform) && (cpu?.includes(process.arch) ?? true) && (libcs?.includes(libc()) ?? true);
}

/** npm writes `node_modules/.package-lock.json` last, so an interrupted install does not pass. */
export function isInstalled(folder) {
  const record = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(
    ([path, wanted]) => path === '' || installed[path]?.version === wanted.version || !isNeeded(wanted),
  );
}

export function installPackages(folder) {
  return ensure(
    join(folder, 'node_modules'),
    () => isInstalled(folder),
    () => step(`Installing the packages of ${folder}`, () => npm(['ci', '--prefix', folder, ...FLAGS])),
  );
}
