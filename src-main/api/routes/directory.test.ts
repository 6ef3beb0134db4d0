import { expect, test } from 'vitest';
import { failureOf, NEWCOMER, openOffice } from '../office.testing.ts';

const csv = (text) => new File([text], 'staff.csv');

test('an edit that would break the directory is refused by name, and changes nothing', async () => {
  const { window } = await openOffice();
  const { directory } = window;
  const before = await directory.get();
  const [finance, legal] = ['11', '12'].map((id) => before.units.find((unit) => unit.id === id));
  await expect(
    directory.edit({
      units: [
        { ...finance, parent: '12' },
        { ...legal, parent: '11' },
      ],
    }),
  ).rejects.toMatchObject({
    code: 'invalid-directory',
    message: expect.stringMatching(/财务部 → 法律部|法律部 → 财务部/),
  });
  expect(await failureOf(directory.removeUnit({ id: '11' }))).toBe('invalid-directory');
  expect(await failureOf(directory.saveUnit({ unit: finance, create: true }))).toBe('conflict');
  expect(await failureOf(directory.savePerson({ person: { ...NEWCOMER, id: 'clerk' }, create: true }))).toBe(
    'conflict',
  );
  expect(await directory.get()).toEqual(before);
});

test('a person can be removed until they appear in a document, and their session does not pass to a namesake', async () => {
  const { window, memo, signIn } = await openOffice();
  await memo();
  expect(await failureOf(window.directory.removePerson({ id: 'clerk' }))).toBe('conflict');
  await window.directory.savePerson({ person: NEWCOMER, create: true });
  const former = await signIn('007');
  await window.directory.removePerson({ id: '007' });
  await window.directory.savePerson({ person: NEWCOMER, create: true });
  expect(await failureOf(former.session.get())).toBe('unauthorized');
});

test("a person sets their own proxy, and nobody else's", async () => {
  const { signIn } = await openOffice();
  const [head, clerk] = [await signIn('finHead'), await signIn('clerk')];
  const proxy = { id: 'p', person: 'finHead', proxy: 'clerk', from: 1, to: 2 };
  expect(await failureOf(clerk.directory.saveProxy(proxy))).toBe('forbidden');
  expect((await head.directory.saveProxy(proxy)).proxies).toEqual([proxy]);
  expect(await failureOf(clerk.directory.saveProxy({ ...proxy, person: 'clerk', proxy: 'cashier' }))).toBe('forbidden');
  expect(await failureOf(clerk.directory.removeProxy({ id: 'p' }))).toBe('forbidden');
  expect((await head.directory.removeProxy({ id: 'p' })).proxies).toEqual([]);
});

test('mobile numbers are shown to their owners and to admins only', async () => {
  const { window, signIn, service, changePerson } = await openOffice();
  await changePerson('clerk', { mobile: '13800000000' });
  const mobile = async ({ directory }) => (await directory.get()).people.find(({ id }) => id === 'clerk').mobile;
  const readers = [window, await signIn('clerk'), await signIn('lawyer'), service];
  expect(await Promise.all(readers.map(mobile))).toEqual(['13800000000', '13800000000', undefined, undefined]);
});

test('an import says what it changes, and loses no edit made meanwhile', async () => {
  const { window, changePerson } = await openOffice();
  const file = csv('id,name,active\n007,新人,true\nclerk,会计,true\nintern,实习生,false\n');
  const report = { people: 14, added: ['新人'], changed: ['会计'], deactivated: ['实习生'] };
  expect(await window.directory.import({ file, dryRun: true })).toMatchObject(report);
  expect((await window.directory.get()).people).toHaveLength(13);
  await Promise.all([window.directory.import({ file }), changePerson('lawyer', { name: '律师' })]);
  const names = (await window.directory.get()).people.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['新人', '律师']));
  await expect(window.directory.import({ file: csv('id,name,manager\n8,甲,无此人\n') })).rejects.toMatchObject({
    code: 'invalid-file',
    data: { problems: [{ file: 'staff.csv', line: 2 }] },
  });
});
