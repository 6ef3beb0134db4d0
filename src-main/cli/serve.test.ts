import { readdir } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { cookieFrom, rpcClient, scenarioPath } from '../api/office.testing.ts';
import { newWorkspace } from './cli.testing.ts';

test('the command line works through a running server, and by itself once that is killed', async () => {
  const { run, serve } = await newWorkspace();
  const first = await serve();
  await run('people', 'import', scenarioPath('people.csv'));
  await run('publish', scenarioPath('flows/outgoing.flow.yaml'));
  const headers = { authorization: `Bearer ${(await run('token', 'create', '--role', 'service')).stdout.trim()}` };
  const body = JSON.stringify({
    id: '1',
    actor: 'clerk',
    action: 'start',
    flow: 'outgoing',
    title: '通知',
    disposal: 'submit',
  });
  const start = async ({ url }) => (await fetch(`${url}/api/v1/commands`, { method: 'POST', headers, body })).json();
  const answer = await start(first);
  expect(answer).toMatchObject({ result: 'applied', todo: [{ person: 'finHead' }] });

  const cookie = await cookieFrom((await run('link', '--person', 'finHead')).stdout.trim());
  expect((await rpcClient(first.url, { cookie }).lists.counts({ person: 'finHead' })).todo).toBe(1);
  expect(await run('link', '--person', 'nobody')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nobody'),
  });
  expect(await run('serve', '--port', '0')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('another engine'),
  });
  expect((await run('verify')).status).toBe(0);

  first.child.kill('SIGKILL');
  await first.ended;
  expect(await run('link')).toMatchObject({ status: 2, stderr: expect.stringContaining('liuzhuan serve') });
  expect(await start(await serve())).toEqual(answer);
});

test('a link that cannot be printed does not replace the one that was given out', async () => {
  const { run, serve } = await newWorkspace();
  await run('people', 'import', scenarioPath('people.csv'));
  const ask = () => run('link', '--person', 'finHead', '--password');
  const first = await serve();
  const secret = (await ask()).stdout.trim().split('/').at(-1);
  first.child.kill('SIGKILL');
  await first.ended;
  expect(await ask()).toMatchObject({ status: 2, stderr: expect.stringContaining('liuzhuan serve') });
  const body = JSON.stringify({ secret, password: 'correct horse' });
  expect((await fetch(`${(await serve()).url}/set-password`, { method: 'POST', body })).status).toBe(204);
});

test.each(['SIGINT', 'SIGTERM'])('%s stops it cleanly, with a stream open', async (signal) => {
  const { dir, serve } = await newWorkspace();
  const { child, ended, url, link } = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const client = rpcClient(url, { cookie: await cookieFrom(link) });
  await client.instances.list();
  const events = Array.fromAsync(await client.changes.watch());
  child.kill(signal);
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
  expect(await events).toContainEqual({ topics: [] });
  expect((await readdir(dir)).filter((name) => /-wal$|^engine\.json$/.test(name))).toEqual([]);
});

test('a port that is taken is named', async () => {
  const [one, other] = await Promise.all([newWorkspace(), newWorkspace()]);
  const { port } = new URL((await one.serve()).url);
  expect(await other.run('serve', '--port', port)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(`${port}.*--port`),
  });
});
