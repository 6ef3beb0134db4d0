import { expect, test } from 'vitest';
import { ManualClock } from '../../engine/clock.ts';
import { usePostgres } from '../../store/testing/places.testing.ts';
import { cookieFrom, cookieIn, failureOf, openOffice, rpcClient, serveTwice } from '../office.testing.ts';
import { PASSWORD_LINK_LIFE } from './accounts.ts';
import { countTry, MOST_TRIES, THROTTLE_WINDOW } from './throttle.ts';

const PASSWORD = '春眠不觉晓 2027';
const postgres = usePostgres();

function browserOf({ url, window }) {
  async function post(path, body, headers = {}) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method: 'POST', headers, body: text });
    const cookie = cookieIn(response);
    const said = await response.json().catch(() => undefined);
    return { status: response.status, said, cookie, session: rpcClient(url, { cookie }).session };
  }
  const link = async (person) => (await window.session.issuePasswordLink({ person })).path.split('/').at(-1);
  const set = (secret, password = PASSWORD) => post('/set-password', { secret, password });
  return { post, link, set, signIn: (person, password = PASSWORD) => post('/sign-in', { person, password }) };
}

test('a link sets a password once, and only a hash of either is stored', async () => {
  const clock = new ManualClock(0);
  const office = await openOffice({ clock });
  const { link, set, signIn } = browserOf(office);
  const [replaced, secret, late] = [await link('clerk'), await link('clerk'), await link('lawyer')];
  expect((await set(replaced)).status).toBe(401);
  for (const weak of ['short', '11111111']) expect((await set(secret, weak)).said.message).toContain('at least 8');
  const both = await Promise.all([set(secret), set(secret)]);
  expect(both.map(({ status }) => status).sort()).toEqual([204, 401]);
  const { session } = await signIn('clerk', '春眠不觉晓 ２０２７');
  expect(await session.get()).toMatchObject({ person: 'clerk', admin: false, designer: false });

  const { db, idle } = office.host.engine;
  const stored = JSON.stringify(
    await Promise.all(['T_Entry', 'T_Audit'].map((name) => db.selectFrom(name).selectAll().execute())),
  );
  expect(stored).toContain('password.set');
  for (const hidden of [PASSWORD, secret, late]) expect(stored).not.toContain(hidden);
  await clock.advanceTo(PASSWORD_LINK_LIFE, idle);
  expect((await set(late)).status).toBe(401);
});

test('a wrong password, no password and no such person are answered and throttled alike', async () => {
  const clock = new ManualClock(0);
  const office = await openOffice({ clock });
  const { link, set, signIn } = browserOf(office);
  await set(await link('clerk'));
  async function guess(person) {
    const answers = await Promise.all(Array.from({ length: MOST_TRIES.person + 2 }, () => signIn(person, '')));
    return answers.map(({ status, said, cookie }) => ({ status, said, cookie })).sort((a, b) => a.status - b.status);
  }
  const answers = await guess('clerk');
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401, 401, 429, 429]);
  expect([await guess('lawyer'), await guess('nobody')]).toEqual([answers, answers]);
  expect((await signIn('clerk')).said).toMatchObject({ code: 'throttled', message: expect.stringContaining('15 min') });
  await clock.advanceTo(THROTTLE_WINDOW, office.host.engine.idle);
  expect((await signIn('clerk')).status).toBe(204);
});

test('one address cannot try its way through the staff', async () => {
  const office = await openOffice();
  const tries = Array.from({ length: MOST_TRIES.address }, (_, n) => ({ person: `${n}`, address: '127.0.0.1' }));
  await Promise.all(tries.map((attempt) => countTry(office.host.engine, attempt)));
  const elsewhere = { 'x-forwarded-for': '192.0.2.1' };
  const signIn = (url) => browserOf({ url }).post('/sign-in', { person: 'clerk', password: '?' }, elsewhere);
  const proxied = await office.host.serveHttp({ port: 0, publicUrl: 'https://oa.example' });
  expect([(await signIn(office.url)).status, (await signIn(proxied.url)).status]).toEqual([429, 401]);
});

test('changing a password, resetting it and leaving each end sessions for good', async () => {
  const office = await openOffice();
  const { link, set, signIn } = browserOf(office);
  const alive = (...browsers) => Promise.all(browsers.map(async ({ session }) => !(await failureOf(session.get()))));
  const [first, second] = [await set(await link('clerk')), await signIn('clerk')];
  const change = (current) => failureOf(first.session.changePassword({ current, password: 'another one' }));
  expect([await change('a guess'), await change(PASSWORD)]).toEqual(['forbidden', undefined]);
  expect(await alive(first, second)).toEqual([true, false]);
  expect((await signIn('clerk')).status).toBe(401);

  const third = await set(await link('clerk'));
  expect(await alive(first, third)).toEqual([false, true]);

  const [unused, { path }] = [await link('clerk'), await office.window.session.issueLink({ person: 'clerk' })];
  await office.changePerson('clerk', { active: false });
  expect((await signIn('clerk')).status).toBe(401);
  await office.changePerson('clerk', { active: true });
  expect([await alive(third), (await set(unused)).status, await cookieFrom(office.url + path)]).toEqual([
    [false],
    401,
    undefined,
  ]);

  const person = office.host.engine.catalog.directory.person('lawyer');
  await set(await link('lawyer'));
  await office.window.directory.removePerson({ id: 'lawyer' });
  await office.window.directory.savePerson({ person });
  expect((await signIn('lawyer')).status).toBe(401);
});

test('a bad request to sign in is told why', async () => {
  const { post } = browserOf(await openOffice());
  const answers = [
    await post('/sign-in', '{"person":'),
    await post('/sign-in', { person: 'clerk' }),
    await post('/sign-in', { person: 'clerk', password: 'x'.repeat(20_000) }),
    await post('/set-password', { secret: 'none', password: PASSWORD }),
    await post('/sign-in', { person: 'clerk', password: PASSWORD }, { origin: 'https://other.example' }),
  ];
  expect(answers.map(({ status, said }) => `${status} ${said.message}`)).toEqual(
    [/^400 .*not JSON/, /^400 password: /, /^413 .*limit/, /^401 .*link/, /^403 .*Origin/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test('links, sessions and the throttle hold across engines', async () => {
  const engines = await serveTwice(postgres);
  const [one, other] = engines.map(browserOf);
  const { path } = await engines[0].window.session.issueLink({ person: 'owner' });
  expect((await Promise.all(engines.map(({ url }) => cookieFrom(url + path)))).filter(Boolean)).toHaveLength(1);

  const { cookie } = await other.set(await one.link('owner'));
  const { session } = rpcClient(engines[0].url, { cookie });
  expect((await session.get()).person).toBe('owner');

  const guesses = await Promise.all(
    [one, other, one, other, one, other, one].map(({ signIn }) => signIn('owner', '?')),
  );
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(MOST_TRIES.person);
  await other.set(await other.link('owner'), 'a new password');
  await expect.poll(() => failureOf(session.get()), { timeout: 30_000 }).toBe('unauthorized');
  expect((await one.signIn('owner', 'a new password')).status).toBe(204);
});
