import { readFile, stat } from 'node:fs/promises';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import { expect, onTestFinished, test } from 'vitest';
import { endpointFile } from './endpoint-file.ts';
import { openHost } from './host.ts';
import { failureOf, openOffice } from './office.testing.ts';
import { reach } from './reach.ts';

test('the window has commands, refusals, files and streams over a port', async () => {
  const { host } = await openOffice();
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  host.servePort(port1);
  const client = createORPCClient(new RPCLink({ port: port2 }));
  const changes = await client.changes.watch();
  expect((await changes.next()).value).toEqual({ topics: [] });

  const start = { actor: 'root', action: 'start', flow: 'memo', title: '附件' };
  for (const bytes of [Uint8Array.from({ length: 70_000 }, (_, index) => index), new Uint8Array()]) {
    const { content } = await client.files.upload({ file: new File([bytes], '图.png') });
    const { instance } = await client.commands.submit({
      ...start,
      id: content,
      attachments: [{ name: '图.png', content }],
    });
    const file = await client.files.download({ instance, content });
    expect([file.name, await file.bytes()]).toEqual(['图.png', bytes]);
    expect((await client.instances.get({ id: instance })).log[0].credential).toBe('window');
  }
  await expect(client.commands.submit({ ...start, id: 'x', fields: { price: 'x' } })).rejects.toMatchObject({
    code: 'invalid-fields',
    data: { words: { zh: expect.any(String) }, problems: [{ field: 'price' }] },
  });
});

test('a workspace has one host, whose endpoint takes only the secret in its private file', async () => {
  const { dir, host, token, url } = await openOffice();
  expect(await failureOf(openHost(dir))).toBe('locked');
  expect((await (await reach(dir)).client.session.get()).admin).toBe(true);

  const file = endpointFile(dir);
  if (process.platform !== 'win32') expect((await stat(file)).mode & 0o777).toBe(0o600);
  const endpoint = JSON.parse(await readFile(file, 'utf8'));
  const statusWith = async (base, secret) =>
    (await fetch(`${base}/session/get`, { method: 'POST', headers: { authorization: `Bearer ${secret}` } })).status;
  expect(await statusWith(endpoint.url, endpoint.secret)).toBe(200);
  expect(await statusWith(endpoint.url, await token('admin'))).toBe(401);
  expect(await statusWith(`${url}/rpc`, endpoint.secret)).toBe(401);
  await host.close();
  expect(await failureOf(stat(file))).toBe('ENOENT');
});
