import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { Agent, createServer, request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createWorkspace } from '../api/create.ts';
import { serve } from '../api/office.testing.ts';
import { temporaryFolder } from '../store/testing/folders.testing.ts';
import { loadFile, logFilesIn } from './log-files.ts';

export const EXAMPLE = join(import.meta.dirname, '../../examples/tax-filing');

/** Stands between a business system and the engine. `fault` says what becomes of each request. */
async function unreliableProxy(target) {
  const agent = new Agent({ keepAlive: true });
  const late = [];
  const forward = ({ url, method, headers }, body) =>
    new Promise((resolve, reject) =>
      request(target + url, { method, headers, agent }, async (answer) =>
        resolve([answer.statusCode, await buffer(answer)]),
      )
        .on('error', reject)
        .end(body),
    );
  const proxy = { fault: () => undefined, deliverLate: () => Promise.all(late.splice(0).map((deliver) => deliver())) };
  const server = createServer(async (incoming, response) => {
    try {
      const body = await buffer(incoming);
      const fault = proxy.fault(incoming);
      if (fault === 'late') late.push(() => forward(incoming, body));
      if (fault === 'silence') return;
      if (fault === 'late' || fault === 'request') return response.destroy();
      const [status, answer] = await forward(incoming, body);
      if (fault === 'answer') response.destroy();
      else response.writeHead(status).end(answer);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    agent.destroy();
  });
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}

/** A workspace with the example's flow and people, and a folder for the business system. */
export async function openTaxOffice() {
  const [dir, data] = [temporaryFolder(), temporaryFolder()];
  await createWorkspace(dir, { sample: false, owner: '王芳' });
  const office = await serve(dir);
  await office.window.directory.import({ file: await loadFile(join(EXAMPLE, 'people.csv')) });
  const text = await readFile(join(EXAMPLE, 'tax.flow.yaml'), 'utf8');
  await office.host.engine.catalog.publish([{ name: 'tax', text }], {});
  const [logs, database] = [join(data, 'logs'), join(data, 'tax.db')];
  const source = async () => ({
    ...{ system: 'tax', database },
    logs: await Promise.all((await logFilesIn(logs)).flat().map(loadFile)),
  });
  const secret = await office.token('service', 'tax');
  return { ...office, data, logs, database, source, secret, proxy: await unreliableProxy(office.url) };
}
