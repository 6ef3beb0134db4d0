import { expect, test } from 'vitest';
import { failureOf, openOffice } from '../office.testing.ts';

const start = { id: 'c1', actor: 'clerk', action: 'start', flow: 'memo', title: '采购', disposal: 'submit' };

test('a command is applied once, however often its id is sent', async () => {
  const { call } = await openOffice();
  const first = await call('POST', '/commands', start);
  const { instance } = first.body;
  const todo = [{ item: expect.any(String), person: 'finHead', status: 'review' }];
  expect(first).toMatchObject({ status: 200, body: { result: 'applied', state: 'running', todo } });
  expect(await call('POST', '/commands', start)).toEqual(first);
  expect(await call('GET', '/commands/c1')).toEqual(first);
  expect(await call('POST', '/commands', { ...start, title: '另一件' })).toMatchObject({
    status: 409,
    body: { code: 'conflict' },
  });
  expect((await call('GET', '/instances')).body.items).toHaveLength(1);
  expect((await call('GET', `/instances/${instance}`)).body).toMatchObject({
    state: 'running',
    todo,
    log: [{ command: 'c1', action: 'start', actor: 'clerk', credential: expect.stringMatching(/^token:service:/) }],
  });
});

test('a refusal has its code, both languages and the fields at fault', async () => {
  const { call } = await openOffice();
  const wrong = { ...start, fields: { price: 'a lot' } };
  const { status, body } = await call('POST', '/commands', wrong);
  expect(status).toBe(422);
  expect(body).toMatchObject({ code: 'invalid-fields', message: body.words.en, problems: [{ field: 'price' }] });
  const inChinese = await call('POST', '/commands', wrong, { 'accept-language': 'zh-CN,zh;q=0.9,en;q=0.8' });
  expect(inChinese.body.message).toBe(body.words.zh);
  expect(body.words.zh).not.toBe(body.words.en);
  expect((await call('GET', '/commands/c1')).body).toMatchObject({ result: 'refused', code: 'invalid-fields' });
});

test.each([
  ['an unknown key', { ...start, disposl: 'x' }, /disposl/],
  ['an unknown action', { ...start, action: 'approve' }, /^action: /],
  ['one person where a list belongs', { ...start, to: 'finHead' }, /^to: .*expected array/],
  ['a number among the people', { ...start, to: { review: [7] } }, /^to\.review\.0: .*expected string/],
  ['an attachment without its content', { ...start, attachments: [{ name: 'a.txt' }] }, /^attachments\.0\.content: /],
  ['no id', { ...start, id: undefined }, /^id: /],
  ['an action that only the engine sends', { id: 'a', action: 'answer', instance: 'i', visit: 1 }, /visit/],
  ['broken JSON', '{"id": ', /not JSON/],
  ['no body', '', /expected object/],
  ['values nested without end', `{"id":"a","fields":{"body":${'['.repeat(1e5)}${']'.repeat(1e5)}}}`, /nested/],
])('%s is named, and takes up no id', async (_, command, cause) => {
  const { call } = await openOffice();
  const { status, body } = await call('POST', '/commands', command);
  expect([status, body.code]).toEqual([400, 'invalid-input']);
  expect(body.message).toMatch(cause);
  expect((await call('GET', '/commands/c1')).status).toBe(404);
});

test('Prefer: respond-async answers 202, and the same id later gives the final answer', async () => {
  const { call, host } = await openOffice();
  const queued = await call('POST', '/commands', start, { prefer: 'wait=1, respond-async' });
  expect(queued).toEqual({ status: 202, body: { result: 'queued' } });
  await host.engine.idle();
  expect(await call('POST', '/commands', start)).toMatchObject({ status: 200, body: { result: 'applied' } });
});

test('of settling and applying, the first wins', async () => {
  const { call } = await openOffice();
  const id = '订单/7 #1';
  const path = `/commands/${encodeURIComponent(id)}`;
  expect((await call('POST', `${path}/settle`)).body).toEqual({ result: 'abandoned' });
  expect(await call('POST', '/commands', { ...start, id })).toMatchObject({ status: 422, body: { code: 'abandoned' } });
  expect((await call('GET', path)).body).toEqual({ result: 'abandoned' });
  await call('POST', '/commands', start);
  expect((await call('POST', '/commands/c1/settle')).body.result).toBe('applied');
});

test('ids belong to the calling system or person, and outlast a change of token', async () => {
  const { call, rest, token, window, signIn } = await openOffice();
  const first = await call('POST', '/commands', start);
  const other = await rest(await token('service', 'tax'))('POST', '/commands', start);
  expect(other.body.instance).not.toBe(first.body.instance);

  await window.tokens.revoke({ id: (await window.tokens.list()).find(({ name }) => name === 'service').id });
  expect((await call('POST', '/commands', start)).status).toBe(401);
  expect(await rest(await token('service'))('POST', '/commands', start)).toEqual(first);

  const own = await (await signIn('clerk')).commands.submit(start);
  expect(own.instance).not.toBe(first.body.instance);
  expect(await (await signIn('clerk')).commands.submit(start)).toEqual(own);
  expect(await failureOf((await signIn('lawyer')).commands.get({ id: 'c1' }))).toBe('not-found');
});

test("an admin's rights come from the credential, never from the actor", async () => {
  const { call, rest, token, window, memo } = await openOffice();
  await window.workspace.update({ admins: ['root'] });
  const suspend = { id: 's', action: 'suspend', instance: await memo() };
  expect((await call('POST', '/commands', { ...suspend, actor: 'root' })).status).toBe(422);
  const asAdmin = await rest(await token('admin'))('POST', '/commands', { ...suspend, actor: 'intern' });
  expect(asAdmin.body.state).toBe('suspended');
});

test('a person, the owner included, acts only as themselves', async () => {
  const { window, signIn } = await openOffice();
  for (const client of [window, await signIn('lawyer')]) {
    expect(await failureOf(client.commands.submit(start))).toBe('forbidden');
    expect(await failureOf(client.commands.preview(start))).toBe('forbidden');
    expect(await failureOf(client.instances.offers({ id: 'x', actor: 'clerk' }))).toBe('forbidden');
    expect((await client.commands.submitMany({ commands: [start] })).answers[0].code).toBe('forbidden');
  }
  expect((await window.instances.list()).items).toEqual([]);
});

test('several commands are each applied or refused alone', async () => {
  const { memo, signIn } = await openOffice();
  const approve = (instance, id) => ({ id: `a${id}`, actor: 'finHead', action: 'send', disposal: 'approve', instance });
  const commands = [await memo(), 'missing', await memo()].map(approve);
  const { answers } = await (await signIn('finHead')).commands.submitMany({ commands });
  expect(answers.map(({ result, state }) => state ?? result)).toEqual(['completed', 'refused', 'completed']);
});

test('offers and previews change nothing', async () => {
  const { service, memo } = await openOffice();
  const { next } = await service.commands.preview(start);
  expect(next).toMatchObject([{ status: 'review', candidates: ['finHead'] }]);
  expect((await service.instances.list()).items).toEqual([]);
  const { actions } = await service.instances.offers({ id: await memo(), actor: 'finHead' });
  expect(actions.map(({ command }) => command)).toContainEqual(expect.objectContaining({ disposal: 'approve' }));
});

test('a refusal that nobody waited for is told to its actor and listed for the admin', async () => {
  const { call, host, window, signIn } = await openOffice();
  await call('POST', '/commands', { ...start, flow: 'missing' }, { prefer: 'respond-async' });
  await host.engine.idle();
  const { lists } = await signIn('clerk');
  const [notice] = (await lists.mail({ person: 'clerk', unread: true })).items;
  expect(notice).toMatchObject({ kind: 'refused', instance: '', refusal: { code: expect.any(String) } });
  await lists.dismiss({ person: 'clerk', mail: notice.mail });
  expect((await lists.counts({ person: 'clerk' })).unread).toBe(0);

  const { items } = await window.queues.list({ queue: 'refused' });
  expect(items).toMatchObject([{ command: { id: 'c1' } }]);
  expect(await window.queues.discard({ ids: [items[0].id] })).toEqual({ count: 1, kept: 0 });
});
