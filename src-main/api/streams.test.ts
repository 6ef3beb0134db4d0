import { expect, test } from 'vitest';
import { openOffice, rpcClient } from './office.testing.ts';

async function until(events, wanted) {
  const seen = [];
  while (!seen.some(wanted)) seen.push((await events.next()).value);
  return seen;
}

test('a person is told when their own documents change, and not when those of others do', async () => {
  const { signIn, memo, window } = await openOffice();
  const [head, lawyer] = await Promise.all(['finHead', 'lawyer'].map(async (id) => (await signIn(id)).changes.watch()));
  for (const events of [head, lawyer]) expect((await events.next()).value).toEqual({ topics: [] });
  await memo();
  await until(head, ({ topics }) => topics.includes('documents'));
  await window.drafts.save({ key: 'd', name: 'd', base: 0, flow: {} });
  await window.directory.edit({});
  const told = await until(lawyer, ({ topics }) => topics.includes('directory'));
  expect(told.flatMap(({ topics }) => topics)).not.toContain('documents');
});

test('statistics are pushed, and stop when the token is revoked', async () => {
  const { url, window, memo } = await openOffice();
  const { token, id } = await window.tokens.create({ role: 'admin' });
  const events = await rpcClient(url, { authorization: `Bearer ${token}` }).queues.watch();
  expect((await events.next()).value.applied).toBe(0);
  await memo();
  await until(events, ({ applied }) => applied === 1);
  await window.tokens.revoke({ id });
  await expect(until(events, () => false)).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a stream lets go of the engine when its reader leaves, and ends when the host closes', async () => {
  const { signIn, host } = await openOffice();
  const { changes } = await signIn('clerk');
  const listeners = () => host.engine.events.listenerCount('change');
  const [left, staying] = [await changes.watch(), await changes.watch()];
  await Promise.all([left.next(), staying.next()]);
  expect(listeners()).toBe(2);
  await left.return();
  await expect.poll(listeners, { timeout: 30_000 }).toBe(1);
  await Promise.all([host.close(), Array.fromAsync(staying)]);
  expect(listeners()).toBe(0);
});
