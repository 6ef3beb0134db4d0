import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { LINK_LIFE, SESSION_LIFE } from '../access/sessions.ts';
import { cookieFrom, failureOf, madeWorkspace, openOffice, rpcClient, serve } from '../office.testing.ts';

test('a link signs in once, with a cookie that scripts and other sites cannot use', async () => {
  const { url, signInLink } = await openOffice();
  const link = await signInLink();
  const responses = await Promise.all([1, 2].map(() => fetch(link, { redirect: 'manual' })));
  const [first, second] = responses.sort((one, other) => one.status - other.status);
  expect([first.status, first.headers.get('location'), second.status]).toEqual([303, '/', 401]);
  expect(second.headers.getSetCookie()).toEqual([]);
  const [cookie, ...attributes] = first.headers.getSetCookie()[0].split('; ');
  expect(attributes).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Strict']));
  const { session } = rpcClient(url, { cookie });
  expect(await session.get()).toMatchObject({ person: 'root', admin: true, actsAsAdmin: true, canSwitch: false });
  await session.signOut();
  expect(await failureOf(session.get())).toBe('unauthorized');
});

test('links and sessions expire', async () => {
  const clock = new ManualClock(0);
  const { host, signInLink, signIn } = await openOffice({ clock });
  const [link, { session }] = [await signInLink(), await signIn('clerk')];
  await clock.advanceTo(LINK_LIFE, host.engine.idle);
  expect(await cookieFrom(link)).toBeUndefined();
  expect((await session.get()).person).toBe('clerk');
  await clock.advanceTo(SESSION_LIFE, host.engine.idle);
  expect(await failureOf(session.get())).toBe('unauthorized');
});

test("a colleague's session outlasts a restart, and ends when revoked or when they leave", async () => {
  const { dir, host, cookieOf, changePerson } = await openOffice();
  const cookies = [await cookieOf('clerk'), await cookieOf('lawyer')];
  await changePerson('lawyer', { active: false });
  await host.close();
  const { url, window } = await serve(dir);
  const [clerk, lawyer] = cookies.map((cookie) => rpcClient(url, { cookie }));
  expect(await clerk.session.get()).toMatchObject({ person: 'clerk', admin: false, designer: false });
  expect(await failureOf(lawyer.session.get())).toBe('unauthorized');
  await window.session.revoke({ id: (await window.session.list()).find(({ person }) => person === 'clerk').id });
  expect(await failureOf(clerk.session.get())).toBe('unauthorized');
});

test('in a real workspace the owner is chosen once, and again only when that person is inactive', async () => {
  const { window, changePerson, signIn } = await openOffice();
  expect(await failureOf(window.session.choosePerson({ person: 'chief' }))).toBe('forbidden');
  await changePerson('root', { active: false });
  expect(await window.session.get()).toMatchObject({ person: null, mustChoose: true, admin: true });
  expect(await failureOf((await signIn('clerk')).session.choosePerson({ person: 'chief' }))).toBe('forbidden');
  expect(await failureOf(window.session.choosePerson({ person: 'leaver' }))).toBe('not-found');
  const choices = ['chief', 'clerk'].map((person) => failureOf(window.session.choosePerson({ person })));
  expect(await Promise.all(choices)).toEqual([undefined, 'forbidden']);
  expect(await window.session.get()).toMatchObject({ person: 'chief', mustChoose: false });
});

test('the owner named at creation is its first person', async () => {
  const { window } = await serve(await madeWorkspace({ owner: ' 李雷 ' }));
  const { people } = await window.directory.get();
  expect(people).toMatchObject([{ name: '李雷' }]);
  expect(await window.session.get()).toMatchObject({ person: people[0].id, mustChoose: false });
});

test("in the sample each session switches by itself, and only an admin's commands carry an admin's rights", async () => {
  const dir = await madeWorkspace({ sample: true });
  const { window, signIn, host } = await serve(dir);
  const browser = await signIn();
  const [{ instance }] = (await window.instances.list({ state: 'running', flow: 'expense' })).items;
  const suspend = (actor) => ({ id: actor, actor, action: 'suspend', instance });

  expect(await window.session.choosePerson({ person: 'yuhui' })).toMatchObject({ admin: true, actsAsAdmin: false });
  await expect(window.commands.submit(suspend('yuhui'))).rejects.toMatchObject({ status: 422 });
  expect((await window.instances.get({ id: instance })).id).toBe(instance);
  expect((await browser.session.get()).person).toBe('wangfang');
  await browser.session.choosePerson({ person: 'admin' });
  expect((await browser.commands.submit(suspend('admin'))).state).toBe('suspended');
  expect(await failureOf((await signIn('zhuting')).session.choosePerson({ person: 'admin' }))).toBe('forbidden');

  await host.close();
  expect((await (await serve(dir)).window.session.get()).person).toBe('yuhui');
});

test('a sample that others can reach has no person switcher', async () => {
  const { signIn } = await serve(await madeWorkspace({ sample: true }), { publicUrl: 'https://oa.example' });
  const { session } = await signIn();
  expect((await session.get()).canSwitch).toBe(false);
  expect(await failureOf(session.choosePerson({ person: 'admin' }))).toBe('forbidden');
});
