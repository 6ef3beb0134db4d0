import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { built, expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const EXAMPLE = join(import.meta.dirname, '../examples/tax-filing');
const PASSWORD = 'spring tide 2027';

test.use({ language: 'en' });

test('a colleague sets a password and signs in; an admin reconciles', async ({ app }) => {
  const workspace = join(app.folder, 'served');
  const liuzhuan = (...args) => app.liuzhuan(...args, '--workspace', workspace);
  await liuzhuan('init', workspace);
  await liuzhuan('people', 'import', join(EXAMPLE, 'people.csv'));
  await liuzhuan('publish', join(EXAMPLE, 'tax.flow.yaml'));
  const server = app.serve(workspace);
  try {
    const link = await server.signInLink();
    const owner = await app.browse(link, 'owner');
    await owner.waitForURL(/\/$/);
    const call = (method, path, body) =>
      owner.evaluate(
        async ([method, path, body]) => (await fetch(`/api/v1${path}`, { method, body: JSON.stringify(body) })).json(),
        [method, path, body],
      );
    await call('POST', '/session/person', { person: 'assessor' });
    await call('PATCH', '/workspace', { admins: ['counter'] });
    const { token } = await call('POST', '/tokens', { role: 'service', name: 'tax' });
    const { url } = await call('POST', '/password-links', { person: 'counter' });

    const page = await app.browse(url, 'colleague');
    await page.locator('.lz-appearance button').first().click();
    await page.getByRole('menuitem', { name: 'English' }).click();
    const button = (name) => page.getByRole('button', { name, exact: true });
    await page.getByLabel('New password').fill(PASSWORD);
    await page.getByLabel('The same again').fill(PASSWORD);
    await expectAccessible(page);
    await page.keyboard.press('Enter');
    await button('Change password').click();
    await page.getByLabel('Current password').fill(PASSWORD);
    await page.getByLabel('New password').fill(`${PASSWORD}!`);
    await page.getByLabel('The same again').fill(`${PASSWORD}!`);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Your password is changed')).toBeVisible();
    await button('Sign out').click();

    await page.getByLabel('Staff id').fill('counter');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toHaveText('The staff id or the password is wrong.');
    await expectAccessible(page);
    await page.getByLabel('Password', { exact: true }).fill(`${PASSWORD}!`);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Reconciliation' }).click();

    const { BusinessClient } = await import(pathToFileURL(built('client.js')).href);
    const [database, logs] = [join(app.folder, 'tax.db'), join(app.folder, 'logs')];
    for (const [number, secret] of Object.entries({ 'A-1': token, 'A-2': 'revoked', 'A-3': 'revoked' })) {
      const client = await BusinessClient.open({ url: new URL(link).origin, token: secret, database, logs });
      const task = { id: number, actor: 'counter', action: 'start', flow: 'tax', disposal: 'submit', title: number };
      await client.send({ ...task, businessKey: number, business: { matter: 'TAX01' } });
      await client.db.deleteFrom('BIZ_WF').where('id', '=', 'A-3').execute();
      await client.close();
    }
    const files = (await readdir(logs)).map((name) => join(logs, name));
    await appendFile(files[0], '{"kind":1,"id":"A-');

    await page.getByLabel('Business system').click();
    await page.keyboard.press('Enter');
    await page.getByLabel('Its database').fill(database);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Choose log files').click()]);
    await chooser.setFiles(files);
    await expect(page.getByText('2 chosen')).toBeVisible();
    await button('Preview').click();
    const row = (name) => page.getByRole('row', { name });
    await expect(row('A-3')).toContainText('Unknown— → FailedNever seenTo add');
    await page.getByText('Unusable lines: 1').click();
    await expect(page.getByText('_01.log:2')).toContainText('torn');
    await expectAccessible(page);

    const confirm = (name) => page.getByRole('dialog').getByRole('button', { name }).click();
    await button('Apply (2)').click();
    await confirm('Apply');
    await button('Resubmit A-2').click();
    await confirm('Resubmit');
    await expect(row('A-2')).toContainText('ResubmittedAppliedAgreed');
    await expect(row('A-3')).toContainText('FailedAbandonedTo resubmit');

    const saved = join(app.folder, 'export.csv');
    await app.electron.evaluate(
      ({ session }, path) =>
        void session.fromPartition('colleague').once('will-download', (_, item) => item.setSavePath(path)),
      saved,
    );
    await button('Export').click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
    await expect.poll(() => readFile(saved, 'utf8').catch(() => '')).toContain('Resubmitted,Applied,Agreed');

    expect(app.errors.splice(0).filter((error) => !error.includes('401'))).toEqual([]);
    await app.close();
  } finally {
    server.child.kill();
    await server.ended;
  }
});
