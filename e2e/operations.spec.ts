import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DAY, errand, makeStuck, openDesk, STUCK_FOR } from '../src-main/api/operations/stuck.testing.ts';
import { openScreen } from './steps/designer.ts';
import { choose, dialog, listRow } from './steps/inbox.ts';
import { pickByKeys, press, type } from './steps/keyboard.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

test('an admin finds each kind of stuck instance, reads its cause and mends it', async ({ idleApp: app }) => {
  test.slow();
  const workspace = join(app.folder, 'office');
  const desk = await openDesk(workspace, Date.now() - STUCK_FOR);
  await makeStuck(desk);
  await desk.publish(errand('audit'));
  await desk.host.close();
  const page = await app.launch({ workspace });

  const input = (label: string) => dialog(page).getByLabel(label, { exact: true });
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const row = (title: string) =>
    page.getByRole('row').filter({ has: page.getByRole('link', { name: title, exact: true }) });
  async function apply(preview: string) {
    await expect(dialog(page).getByRole('region', { name: 'Preview' })).toContainText(preview);
    const button = dialog(page).getByRole('button', { name: 'Apply' });
    await expect(button).toBeDisabled();
    await input('Reason').fill('Asked for by telephone');
    await button.click();
    await expect(dialog(page)).toHaveCount(0);
  }
  async function mend(title: string, cause: string, remedy: string, preview: string, fill = async () => {}) {
    await test.step(title, async () => {
      await expect(row(title)).toContainText(cause);
      await row(title).getByRole('button', { name: remedy }).click();
      await fill();
      await apply(preview);
      await expect(row(title).filter({ hasText: cause })).toHaveCount(0);
    });
  }
  async function repairChosen(title: string, action: string) {
    await page.getByRole('checkbox', { name: `Select "${title}"` }).check();
    await page.getByRole('button', { name: 'Repair…' }).click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  const toHeir = () => choose(input('To'), '法律部主任');

  await openScreen(page, 'Operations');
  await expect(row('Idle')).toBeVisible();
  await expect(row('Well')).toHaveCount(0);
  await expectAccessible(page);

  await mend('Leaver', '"审核" waits for 人力部主任, who has left', 'Reassign', 'Goes to 法律部主任', async () => {
    await toHeir();
    await expect(dialog(page)).toContainText('Taken from 人力部主任');
    await expectAccessible(page);
  });
  await mend(
    'Join',
    'The join "合流" waits for a branch → "法务审核" waits for 法务专员',
    'Reassign',
    'Goes to',
    toHeir,
  );
  await mend('Nobody', 'cannot send it on from "初核"', 'Jump', 'State: Completed', () =>
    choose(input('To status'), '办结'),
  );
  await mend('Held', 'passed while the engine was down', 'Release', 'State: Completed');
  await mend('Overdue', '10 days overdue', 'Extend', 'Due ', async () => {
    await input('New deadline').fill(`${new Date(Date.now() + 5 * DAY).toISOString().slice(0, 10)} 17:00`);
    await input('New deadline').press('Enter');
  });
  await mend('Missing', '"报价单.txt" is missing', 'Replace the file', 'It stays where it is', () =>
    dialog(page)
      .locator('input[type=file]')
      .setInputFiles({ name: '报价单.txt', mimeType: 'text/plain', buffer: Buffer.from('quote') }),
  );
  await test.step('by keyboard alone', async () => {
    await expect(row('Suspended')).toContainText('suspended for 10 days');
    await press(row('Suspended').getByRole('checkbox'), 'Space');
    await pickByKeys(page.getByRole('button', { name: 'Repair…' }), 'Suspend');
    await expect(dialog(page)).toContainText('It is suspended. Resume it first.');
    await page.keyboard.press('Escape');
    await press(row('Suspended').getByRole('button', { name: 'Resume' }));
    await expect(dialog(page).getByRole('region', { name: 'Preview' })).toContainText('State: Running');
    await type(input('Reason'), 'Asked for by telephone');
    await page.keyboard.press('Enter');
    await expect(dialog(page)).toHaveCount(0);
    await expect(row('Suspended').filter({ hasText: 'suspended for' })).toHaveCount(0);
  });

  await test.step('in bulk', async () => {
    await expect(row('Retrying')).toContainText('is in error queue 1');
    await expect(row('Dead')).toContainText('is a dead letter');
    await expect(row('Idle')).toContainText('has waited at "审核" for 10 days');
    await page.getByRole('columnheader').getByRole('checkbox').check();
    await page.getByRole('button', { name: 'Retry now (2)' }).click();
    await apply('State: Completed');
    await page.getByRole('button', { name: 'Resend (2)' }).click();
    await apply('2 can be done, 0 would be refused');
  });

  await test.step('a parent, by handing over what the leaver at its root has', async () => {
    await expect(row('Parent').filter({ hasText: 'waits for a sub-flow → "give" waits for 网络部主任' })).toBeVisible();
    await page.getByRole('button', { name: "Hand over a leaver's work" }).click();
    await choose(input('Leaver'), '网络部主任');
    await toHeir();
    await apply('Goes to 法律部主任');
    await expect(page.getByText('Nothing is stuck')).toBeVisible();
  });

  await test.step('search, reopen, edit and export', async () => {
    await tab('Search');
    await repairChosen('Held', 'Reopen');
    await choose(input('To status'), '审核');
    await apply('State: Running');
    await repairChosen('Held', 'Edit a field');
    await choose(input('Field'), '事由');
    await input('New value').fill('=1+1');
    await apply('Changes 事由');
    await choose(page.getByRole('combobox', { name: 'Flow' }), '请示');
    await page.getByLabel('Value, or >5000').fill('1+1');
    await expect(page.locator('.ant-table-row')).toHaveText([/Held/]);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Export' }).click();
    const file = await app.download(() => page.getByRole('menuitem', { name: 'CSV' }).click());
    expect(readFileSync(file, 'utf8').trim().split('\r\n')).toEqual([
      expect.anything(),
      expect.stringContaining(",'=1+1"),
    ]);
  });

  await test.step('migration', async () => {
    await tab('Migration');
    await listRow(page, '请示').getByRole('button', { name: 'Migrate' }).click();
    await expect(dialog(page)).toContainText('has no counterpart');
    await expectAccessible(page);
    await choose(input('审核'), '审核');
    await apply('0 would be refused');
    await expect(page.getByText('Every unended instance is on its current version')).toBeVisible();
  });

  await test.step('the heat map, the audit list and the timeline', async () => {
    await tab('Heat map');
    await choose(page.getByRole('combobox', { name: 'Flow' }), '请示');
    await expect(page.locator('.status-box[data-tone=hot]')).toHaveText(['审核6 waiting', '限时审核1 waiting']);
    await expectAccessible(page);
    await tab('Audit');
    const extension = page.getByRole('row').filter({ has: page.getByTitle('command.extend') });
    await expect(extension).toContainText(/Desktop window.*Extend deadline.*Asked for by telephone/);
    await expectAccessible(page);
    await page.getByRole('searchbox').fill('extend deadline overdue telephone');
    await expect(page.locator('.ant-table-row')).toHaveCount(1);
    await extension.getByRole('link').click();
    await expect(page.getByRole('region', { name: 'Log' })).toContainText(/From version 1 to 2.*Now due .* 17:00/s);
  });

  await test.step('a change to the directory', async () => {
    await openScreen(page, 'Directory');
    await page.getByRole('searchbox').fill('财务部主任');
    await listRow(page, 'finHead').getByRole('button').last().click();
    await page.getByRole('menuitem', { name: 'Deactivate' }).click();
    await dialog(page).getByRole('button', { name: 'Deactivate' }).click();
    const review = dialog(page).filter({ hasText: 'This change leaves work with nobody' });
    await expect(review).toContainText('"审核" waits for 财务部主任, who has left');
    await expectAccessible(page);
    await review.getByRole('button', { name: 'Cancel' }).click();
    await expect(dialog(page)).toHaveCount(0);
    await openScreen(page, 'Operations');
    await expect(page.getByText('Nothing is stuck')).toBeVisible();
  });
});
