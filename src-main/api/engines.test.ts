import { expect, it } from 'vitest';
import { usePostgres } from '../store/testing/places.testing.ts';
import { failureOf, MEMO, rpcClient, serveTwice } from './office.testing.ts';

const postgres = usePostgres();
const soon = (look) => expect.poll(look, { timeout: 30_000 });

it("honours on every engine a browser's session and a token, until either is revoked on any", async () => {
  const [one, other] = await serveTwice(postgres);
  const browser = rpcClient(other.url, { cookie: await one.cookieOf('owner') });
  const { id, token } = await one.window.tokens.create({ role: 'admin', name: 'watch' });
  const outcomes = async () => [
    await failureOf(browser.flows.startable({ person: 'owner' })),
    (await other.rest(token)('GET', '/engines')).status,
  ];
  await soon(outcomes).toEqual([undefined, 200]);
  expect((await other.window.engines.list()).engines.map(({ self }) => self)).toEqual([false, true]);

  await postgres.stop();
  const during = await Promise.all([failureOf(browser.lists.todo({ person: 'owner' })), outcomes()]).finally(
    postgres.start,
  );
  expect(during).toEqual(['unavailable', [undefined, 503]]);

  const [session] = await one.window.session.list();
  await soon(() => failureOf(one.window.session.revoke({ id: session.id }))).toBeUndefined();
  await one.window.tokens.revoke({ id });
  await soon(outcomes).toEqual([expect.any(String), 401]);
});

it('refuses on every engine to start a flow that was retired on one', async () => {
  const [one, other] = await serveTwice(postgres);
  await one.host.engine.catalog.publish([{ name: 'memo', text: MEMO }], {});
  const start = (id) => failureOf(other.window.commands.submit({ id, actor: 'owner', action: 'start', flow: 'memo' }));
  expect(await start('before')).toBeUndefined();

  await one.window.flows.retire({ key: 'memo', retired: true });
  expect(await start('retired')).toBe('flow-retired');
  await one.window.flows.retire({ key: 'memo', retired: false });
  expect(await start('back')).toBeUndefined();
});
