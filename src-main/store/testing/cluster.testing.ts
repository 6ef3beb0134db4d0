import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { installPostgres } from '../../../scripts/lib/databases.js';

const NOBODY = 65_534;
const run = promisify(execFile);

/** Stops the cluster when its input closes, which happens however the tests end. */
const WATCHER = `process.stdin.resume().on('end', () =>
  require('node:child_process').spawnSync(process.argv[1], JSON.parse(process.argv[2]), JSON.parse(process.argv[3])))`;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await promisify(server.close).call(server);
  return port;
}

/** A PostgreSQL of its own, in a temporary folder, that asks for a password. `durable` leaves fsync on. */
export async function startCluster({ durable = false, parent = tmpdir(), settings: more = [] } = {}) {
  const bin = await installPostgres();
  const folder = mkdtempSync(join(parent, 'liuzhuan-pg-'));
  const options = { cwd: tmpdir(), ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (options.uid) chownSync(folder, NOBODY, NOBODY);
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const password = `p@ss/${randomBytes(9).toString('hex')}`;
  writeFileSync(passwordFile, password, { mode: 0o644 });
  const init = ['-D', data, '-U', 'office', `--pwfile=${passwordFile}`, '-A', 'scram-sha-256', '-E', 'UTF8'];
  await run(join(bin, 'initdb'), [...init, '--no-locale', '--no-sync'], options);

  const port = await freePort();
  const settings = [`port = ${port}`, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"];
  writeFileSync(join(data, 'postgresql.auto.conf'), [...settings, ...more, `fsync = ${durable}`, ''].join('\n'));
  const control = join(bin, 'pg_ctl');
  const halt = ['stop', '-D', data, '-m', 'immediate'];
  const watcher = spawn(process.execPath, ['-e', WATCHER, control, JSON.stringify(halt), JSON.stringify(options)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const cluster = {
    password,
    url: `postgres://office:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres`,
    start: () => run(control, ['start', '-w', '-D', data, '-l', join(folder, 'log')], options),
    /** As a crash would: with no checkpoint, and no word to its clients. */
    stop: () => run(control, halt, options),
    /** SIGKILL to the server and to these processes of its own. The others leave when they find it gone. */
    kill(backends) {
      const pidFile = join(data, 'postmaster.pid');
      for (const pid of [Number.parseInt(readFileSync(pidFile, 'utf8'), 10), ...backends]) {
        try {
          process.kill(pid, 'SIGKILL');
        } catch (error) {
          if (error.code !== 'ESRCH') throw error;
        }
      }
      // Where nothing reaps the dead server, the next one would take it to be running.
      rmSync(pidFile);
    },
    async remove() {
      watcher.stdin.end();
      await once(watcher, 'exit');
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  await cluster.start();
  return cluster;
}
