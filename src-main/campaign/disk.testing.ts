import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, closeSync, fstatSync, ftruncateSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BLOCK = Buffer.alloc(1 << 20);
/** Less than the largest upload: on a database server, the engine writes no larger file. */
const MOST_BYTES = 30_000;

function fillFileSystem(folder, spare) {
  const ballast = join(folder, 'ballast');
  const file = openSync(ballast, 'w');
  try {
    for (;;) writeSync(file, BLOCK);
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
    ftruncateSync(file, Math.max(0, fstatSync(file).size - spare));
  } finally {
    closeSync(file);
  }
  return () => rmSync(ballast);
}

function limitFileSize(engine, bytes) {
  const { pid } = engine;
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  return () => engine.pid === pid && execFileSync('prlimit', [`--pid=${pid}`, '--fsize=unlimited:']);
}

/**
 * A folder in which writing can be made to fail. For a user who may mount, it is a small file system that really fills.
 * For any other, the engine gets a limit on the size of its files. Only Linux has either.
 */
export function smallDisk(megabytes) {
  const folder = mkdtempSync(join(tmpdir(), 'liuzhuan-disk-'));
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o755);
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', folder]).status === 0;
  // Unmounts when its input closes, which happens however the tests end.
  const watcher =
    mounted &&
    spawn('sh', ['-c', 'cat; umount -l "$0"', folder], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  return {
    folder,
    mounted,
    canFill: process.platform === 'linux',
    /** Leaves `spare` bytes. The result makes room again. */
    fill: (engine, spare) =>
      mounted ? fillFileSystem(folder, spare) : limitFileSize(engine, Math.min(spare, MOST_BYTES)),
    async remove() {
      if (watcher) {
        watcher.stdin.end();
        await once(watcher, 'exit');
      }
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
