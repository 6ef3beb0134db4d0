import { en as appEn } from '../src-renderer/app/locales/en.ts';
import { zh as appZh } from '../src-renderer/app/locales/zh.ts';
import { en as inboxEn } from '../src-renderer/inbox/locales/en.ts';
import { zh as inboxZh } from '../src-renderer/inbox/locales/zh.ts';
import { en as documentEn } from '../src-renderer/instances/locales/en.ts';
import { zh as documentZh } from '../src-renderer/instances/locales/zh.ts';
import { en as commonEn } from '../src-renderer/shared/locales/en.ts';
import { zh as commonZh } from '../src-renderer/shared/locales/zh.ts';
import { choose, dialog, field, listRow } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const CONSOLES = [
  { language: 'zh', theme: 'light', shell: appZh, inbox: inboxZh, document: documentZh, common: commonZh },
  { language: 'en', theme: 'dark', shell: appEn, inbox: inboxEn, document: documentEn, common: commonEn },
] as const;

for (const { language, theme, shell, inbox, document, common } of CONSOLES) {
  test.describe(`${language}, ${theme}`, () => {
    test.use({ language, theme });

    test('the inbox and the instance page are accessible', async ({ page }) => {
      const button = (name: string) => page.getByRole('button', { name, exact: true });
      const link = (name: string) => page.getByRole('link', { name }).last();
      async function check(ready = page.getByRole('row').nth(1)) {
        await expect(ready).toBeVisible();
        await expectAccessible(page);
      }
      async function checkDialog(ready = dialog(page)) {
        await check(ready);
        await dialog(page).locator('.ant-modal-close').click();
      }

      await check();
      await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
      await page.getByPlaceholder(document.list.from, { exact: true }).click();
      await check(page.locator('.ant-picker-dropdown'));
      await page.getByRole('heading', { level: 1 }).click();
      for (const title of ['何雨事假 1 天', '关于规范公文归档工作的通知'])
        await listRow(page, title).getByRole('checkbox').check();
      await page.getByRole('search').getByRole('button').last().click();
      // No document has been opened, so the dialog must bring the forms' style sheets itself.
      await expect(dialog(page).getByRole('group', { name: document.opinion.optional })).toHaveCSS(
        'border-top-width',
        '0px',
      );
      await checkDialog(dialog(page).getByText('人事备案'));
      for (const box of ['doing', 'done', 'mail'] as const) {
        await page.getByRole('tab', { name: inbox.boxes[box] }).click();
        await check();
      }
      await button(inbox.start.button).click();
      await dialog(page).getByRole('radio', { name: '报销' }).check();
      await dialog(page).getByRole('textbox').fill('一月办公用品');
      await check(dialog(page));
      await button(inbox.start.create).click();
      await page.locator('.form-table-foot').getByRole('button').click();
      await button(common.action.send).click();
      await check(field(page, '事由').and(page.locator('[aria-invalid=true]')));
      await link(shell.screens.inbox).click();
      await check(dialog(page));
      await button(common.newDraft.leave).click();
      await expect(listRow(page, '何雨事假 1 天')).toBeVisible();
      await expect(listRow(page, '一月办公用品')).toHaveCount(0);

      await link('关于做好节假日通信保障工作的通知').click();
      await check(page.getByRole('article'));
      await button(common.action.send).click();
      await dialog(page).getByRole('radio', { name: '送领导阅签' }).check();
      await checkDialog(dialog(page).getByRole('list'));
      await button(common.action.return).click();
      await checkDialog(dialog(page).getByRole('group', { name: document.send.next }));
      await button(common.action.circulate).click();
      await checkDialog();

      await link(shell.screens.instances).click();
      await check();
      await page.getByRole('searchbox').fill('光缆扩容');
      await link('省干线光缆扩容工程施工合同').click();
      await check(page.getByRole('region', { name: document.receipts.title }));
      await page.getByText(document.tabs.path, { exact: true }).click();
      await check(page.getByText('评审组表决'));
      await page.getByText(document.tabs.slip, { exact: true }).click();
      await check(button(document.slip.print));

      await page.getByRole('button', { name: shell.person.switch }).click();
      await check(dialog(page));
      await choose(dialog(page).getByRole('combobox'), '唐志强', 'tangzh');
      await link(shell.screens.inbox).click();
      await check(page.getByText(inbox.empty.todoHint));
    });
  });
}

test('the language and the theme can be changed, and are remembered', async ({ app, page }) => {
  await page.getByRole('button', { name: 'Appearance' }).click();
  await page.getByRole('menuitem', { name: 'Dark' }).click();
  await page.getByRole('button', { name: 'Language' }).click();
  await page.getByRole('menuitem', { name: '中文' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('收件箱');
  const again = await app.restart();
  await expect(again.getByRole('heading', { level: 1 })).toHaveText('收件箱');
  await expect(again.locator('html')).toHaveAttribute('data-theme', 'dark');
});
