import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failureOf, openOffice } from '../office.testing.ts';

test('settings change only to what is valid', async () => {
  const { window } = await openOffice();
  expect(await failureOf(window.workspace.update({ timeZone: 'Mars/Olympus' }))).toBe('invalid-input');
  expect(await failureOf(window.workspace.update({ admins: ['nobody'] }))).toBe('not-found');
  expect(await failureOf(window.workspace.update({ sample: true }))).toBe('invalid-input');
  await window.workspace.update({ timeZone: 'Asia/Urumqi' });
  expect((await window.session.get()).workspace).toEqual({
    name: '某省分公司',
    timeZone: 'Asia/Urumqi',
    sample: false,
    mode: 'production',
    admins: [],
    designers: [],
  });
});

test('days are set, and returned to the ordinary week', async () => {
  const { calendar } = (await openOffice()).window;
  const day = { working: false, name: '厂庆' };
  expect((await calendar.setDays({ days: { '2031-03-03': day } })).days['2031-03-03']).toEqual(day);
  await calendar.setDays({ days: { '2031-03-03': null } });
  expect((await calendar.get()).days).not.toHaveProperty('2031-03-03');
  expect(await failureOf(calendar.setDays({ days: { '2031-02-30': day } }))).toBe('invalid-input');
});

test('a series that would repeat numbers is refused', async () => {
  const { rest, token, window } = await openOffice();
  const call = rest(await token('admin'));
  expect((await call('PUT', '/series/发文', { pattern: '{number}' })).body.message).toContain('without {year}');
  expect((await call('PUT', '/series/发文', { starts: [{ year: 2027, number: 138 }] })).status).toBe(200);
  expect((await window.numbers.series())[0]).toMatchObject({
    key: '发文',
    configured: true,
    starts: [{ number: 138 }],
  });
  expect((await call('DELETE', '/series/发文')).status).toBe(200);
  expect((await call('DELETE', '/series/发文')).status).toBe(404);
});

test("an endpoint's secrets are never listed", async () => {
  const { window, host, token, url } = await openOffice();
  const endpoint = { name: 'budget', url: `${url}/budget?key=inUrl`, headers: { 'x-key': 'inHeader' } };
  await window.extensions.saveEndpoint(endpoint);
  expect((await window.extensions.list()).endpoints).toMatchObject([{ ...endpoint, headers: { 'x-key': '' } }]);
  const forDesigner = await host.client(await token('designer')).extensions.list();
  expect(forDesigner.endpoints).toMatchObject([{ name: 'budget', url: '', headers: { 'x-key': '' } }]);
  await window.extensions.removeEndpoint({ name: 'budget' });
  expect((await window.extensions.list()).endpoints).toEqual([]);
});

test('no token or session secret is written to disk', async () => {
  const { dir, host, secret, cookieOf } = await openOffice();
  const session = (await cookieOf('clerk')).split('=')[1];
  await host.close();
  const files = (await readdir(dir, { withFileTypes: true })).filter((entry) => entry.isFile());
  const stored = Buffer.concat(await Promise.all(files.map(({ name }) => readFile(join(dir, name)))));
  expect(stored.includes('财务专员')).toBe(true);
  expect([stored.includes(secret), stored.includes(session)]).toEqual([false, false]);
});
