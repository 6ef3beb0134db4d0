import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { failureOf, openOffice } from '../office.testing.ts';

const HOUR = 3_600_000;
const NOW = Date.parse('2026-03-02T09:00:00+08:00');
const titles = ({ items }) => items.map(({ title }) => title);

test('pages neither skip nor repeat, with equal times and with work arriving and leaving', async () => {
  const { call, memo, act } = await openOffice({ clock: new ManualClock(NOW) });
  const made = [];
  for (let index = 0; index < 7; index++) made.unshift(await memo());
  const seen = [];
  for (let cursor = ''; cursor !== null; ) {
    const { body } = await call('GET', `/people/finHead/todo?limit=3&cursor=${cursor}`);
    seen.push(...body.items.map(({ instance }) => instance));
    await act('finHead', 'send', { instance: seen.at(-1), disposal: 'approve' });
    await memo();
    cursor = body.next;
  }
  expect(seen).toEqual(made);
});

test.each(['limit=0', 'limit=201', 'cursor=nonsense', 'cursor=WzFd', 'to=', 'urgency=soon', 'serach=x'])(
  '%s is refused by name',
  async (query) => {
    const { call } = await openOffice();
    const { status, body } = await call('GET', `/people/finHead/todo?${query}`);
    expect(status).toBe(400);
    expect(body.message).toContain(query.split('=')[0]);
  },
);

test('a document moves from to-do through doing to done', async () => {
  const { service, memo, act } = await openOffice({ clock: new ManualClock(NOW) });
  const { lists } = service;
  const instance = await memo();
  expect((await lists.todo({ person: 'finHead' })).items).toMatchObject([
    { instance, flowName: '签报', statusName: '审核', sender: 'clerk', since: NOW, due: NOW + 2 * HOUR },
  ]);
  expect((await lists.doing({ person: 'clerk' })).items).toMatchObject([{ instance, todo: [{ person: 'finHead' }] }]);
  expect(await lists.counts({ person: 'clerk' })).toEqual({ todo: 0, doing: 1, unread: 0 });

  await act('finHead', 'circulate', { instance, to: ['clerk'], opinion: '请阅' });
  await act('finHead', 'send', { instance, disposal: 'approve' });
  expect((await lists.done({ person: 'clerk' })).items).toMatchObject([{ instance, state: 'completed', todo: [] }]);
  expect(await lists.counts({ person: 'clerk' })).toEqual({ todo: 0, doing: 0, unread: 1 });

  const [mail] = (await lists.mail({ person: 'clerk', unread: true })).items;
  expect(mail).toMatchObject({ instance, kind: 'circulation', from: 'finHead' });
  await act('clerk', 'read', { instance, item: mail.mail });
  expect((await lists.mail({ person: 'clerk', unread: true })).items).toEqual([]);
  expect((await lists.mail({ person: 'clerk', kind: 'urge' })).items).toEqual([]);
  expect((await lists.mail({ person: 'clerk' })).items).toMatchObject([{ readAt: NOW }]);
});

test('search finds every word, and wildcards stay text', async () => {
  const { service, memo } = await openOffice();
  for (const title of ['完成 100% 的通知', '完成 100 项', 'a_b', 'axb', "O'Neil [x]!", 'c\\d']) await memo({ title });
  const found = async (search) => titles(await service.lists.todo({ person: 'finHead', search }));
  expect(await found('%')).toEqual(['完成 100% 的通知']);
  expect(await found('A_B')).toEqual(['a_b']);
  expect(await found("'neil [x]!")).toEqual(["O'Neil [x]!"]);
  expect(await found('\\')).toEqual(['c\\d']);
  expect(await found('项\u3000完成')).toEqual(['完成 100 项']);
  expect(await found(' ')).toHaveLength(6);
});

test('lists are filtered by flow, urgency and date', async () => {
  const clock = new ManualClock(NOW);
  const { service, memo, host } = await openOffice({ clock });
  await memo({ title: 'early', urgency: 'urgent' });
  await clock.advanceTo(NOW + HOUR, host.engine.idle);
  await memo({ title: 'late', flow: 'outgoing' });
  for (const list of [
    (filter) => service.lists.todo({ person: 'finHead', ...filter }),
    (filter) => service.lists.doing({ person: 'clerk', ...filter }),
    (filter) => service.instances.list(filter),
  ]) {
    expect(titles(await list({}))).toEqual(['late', 'early']);
    expect(titles(await list({ flow: 'outgoing' }))).toEqual(['late']);
    expect(titles(await list({ urgency: 'urgent' }))).toEqual(['early']);
    expect(titles(await list({ from: NOW + HOUR }))).toEqual(['late']);
    expect(titles(await list({ to: NOW + HOUR }))).toEqual(['early']);
  }
});

test('a proxy sees the items that they are cleared for, during the window only', async () => {
  const clock = new ManualClock(NOW);
  const { signIn, memo, host } = await openOffice({ clock });
  await memo({ title: 'open' });
  await memo({ title: 'secret', secrecy: 2 });
  const proxy = { id: 'away', person: 'finHead', proxy: 'hrHead', from: NOW, to: NOW + HOUR };
  await (await signIn('finHead')).directory.saveProxy(proxy);
  const { lists } = await signIn('hrHead');
  expect((await lists.todo({ person: 'hrHead' })).items).toMatchObject([{ title: 'open', person: 'finHead' }]);
  expect((await lists.counts({ person: 'hrHead' })).todo).toBe(1);
  await clock.advanceTo(NOW + HOUR, host.engine.idle);
  expect((await lists.todo({ person: 'hrHead' })).items).toEqual([]);
});

test("a title above the reader's clearance is neither shown nor searched", async () => {
  const { service, window, memo, act, changePerson } = await openOffice();
  const instance = await memo({ title: '并购方案', secrecy: 2 });
  await act('finHead', 'circulate', { instance, to: ['lawyer'], opinion: '并购事宜' });
  for (const id of ['clerk', 'lawyer', 'root']) await changePerson(id, { clearance: 1 });
  for (const list of [
    (filter) => service.lists.doing({ person: 'clerk', ...filter }),
    (filter) => service.lists.mail({ person: 'lawyer', ...filter }),
    (filter) => window.lists.todo({ person: 'finHead', ...filter }),
    (filter) => window.instances.list(filter),
  ]) {
    const page = await list({});
    expect(titles(page)).toEqual([null]);
    expect(JSON.stringify(page)).not.toContain('并购');
    expect(titles(await list({ search: '并购' }))).toEqual([]);
  }
});

test('a colleague reads only their own lists and documents', async () => {
  const { signIn, memo, call } = await openOffice();
  const id = await memo();
  const lawyer = await signIn('lawyer');
  for (const list of ['todo', 'doing', 'done', 'mail', 'counts']) {
    expect(await failureOf(lawyer.lists[list]({ person: 'finHead' }))).toBe('forbidden');
  }
  expect((await lawyer.instances.list()).items).toEqual([]);
  expect((await (await signIn('finHead')).instances.list()).items).toMatchObject([{ instance: id }]);
  expect((await call('GET', '/people/nobody/todo')).status).toBe(404);
});
