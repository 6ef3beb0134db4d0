import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Pool } from 'undici';
import type { Contender, Tally } from '../workload.ts';
import { approval5, type Submit } from './office.ts';

/** `POST /api/v1/commands` to an engine in another process, one command a request, on kept-alive connections. */
export async function open(dir: string): Promise<Contender> {
  const server = fork(new URL('http-host.ts', import.meta.url), [dir]);
  server.on('exit', (code) => code === 0 || process.exit(1));
  const [{ url, secret }] = await once(server, 'message');
  const pool = new Pool(url);
  const headers = { authorization: `Bearer ${secret}`, 'content-type': 'application/json' };

  const submit: Submit = (command) =>
    new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      pool.dispatch(
        { method: 'POST', path: '/api/v1/commands', headers, body: JSON.stringify(command) },
        {
          onRequestStart() {},
          onResponseStart() {},
          onResponseData: (_, chunk) => void chunks.push(chunk),
          onResponseEnd: () => resolve(JSON.parse(Buffer.concat(chunks).toString())),
          onResponseError: (_, error) => reject(error),
        },
      );
    });

  let used: NodeJS.CpuUsage;
  async function ask(message: Tally | 'drain') {
    server.send(message);
    [used] = await once(server, 'message');
  }
  return {
    runInstance: approval5(submit),
    drain: () => ask('drain'),
    cpuUsage: () => used,
    async close(done) {
      await pool.close();
      await ask(done);
      server.disconnect();
    },
  };
}
