import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { say } from './progress.js';

const HEARTBEAT_MS = 2000;
const ABANDONED_MS = 60_000;
const RETRY_MS = 200;

export function cacheFolder() {
  const { LIUZHUAN_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (LIUZHUAN_CACHE) return resolve(LIUZHUAN_CACHE);
  if (process.platform === 'win32') return join(LOCALAPPDATA, 'Liuzhuan', 'Tools');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'Liuzhuan');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'liuzhuan');
}

/** The heartbeat settles the case in which a dead holder's process id has been given to another process. */
function isAbandoned(lock) {
  try {
    process.kill(Number(readFileSync(lock, 'utf8')) || process.pid, 0);
    return Date.now() - statSync(lock).mtimeMs > ABANDONED_MS;
  } catch (error) {
    return error.code === 'ESRCH' || error.code === 'EPERM';
  }
}

function take(lock) {
  if (isAbandoned(lock)) rmSync(lock, { force: true });
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code === 'EEXIST') return false;
    throw error;
  }
}

/** Runs `make` unless `isReady()`, and never in two processes at once for the same `target`. */
export async function ensure(target, isReady, make) {
  if (isReady()) return;
  mkdirSync(cacheFolder(), { recursive: true });
  const lock = join(cacheFolder(), `${createHash('sha256').update(target).digest('hex').slice(0, 16)}.lock`);
  if (!take(lock)) {
    say(`Waiting for another process that is preparing ${target} …`);
    while (!take(lock)) await sleep(RETRY_MS);
  }
  const heartbeat = setInterval(() => utimesSync(lock, new Date(), new Date()), HEARTBEAT_MS);
  try {
    if (!isReady()) await make();
  } finally {
    clearInterval(heartbeat);
    rmSync(lock, { force: true });
  }
}

/** The path of a program that `installProgram` finished installing. */
export function cachedProgram(name) {
  const marker = join(cacheFolder(), name, 'ready');
  if (!existsSync(marker)) return undefined;
  const program = join(cacheFolder(), name, readFileSync(marker, 'utf8'));
  return existsSync(program) ? program : undefined;
}

/**
 * `install(folder)` returns the program's path. Each attempt has a folder of its own, so an installer that outlived an
 * interrupted attempt cannot write into the next one.
 */
export async function installProgram(name, install) {
  const home = join(cacheFolder(), name);
  await ensure(
    home,
    () => cachedProgram(name),
    async () => {
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
      mkdirSync(home);
      const program = await install(mkdtempSync(join(home, 'v')));
      if (!existsSync(program)) throw new Error(`The installer of ${name} did not leave ${program}`);
      writeFileSync(join(home, 'ready.new'), relative(home, program));
      renameSync(join(home, 'ready.new'), join(home, 'ready'));
    },
  );
  return cachedProgram(name);
}
