import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const LOOKS = [
  {
    language: 'en',
    theme: 'light',
    screens: ['Designer', 'Queues', 'File zones'],
    fields: 'Form fields',
    archive: 'Archive',
  },
  { language: 'zh', theme: 'dark', screens: ['流程设计', '消息队列', '文件区'], fields: '表单字段', archive: '归档区' },
] as const;

/** Each with something that it shows once it has loaded, and that the one before it lacks. */
const OTHER_SCREENS = [
  ['stepper/flows', '.stepper-buttons'],
  ['operations/stuck', '.ops-stuck, .lz-state-title'],
  ['stepper/flow/contract', '.status-box'],
  ['operations/search', '.list-title'],
  ['stepper/deployments', '.lz-state-title'],
  ['operations/heat', '.status-box'],
  ['operations/versions', '.lz-state-title'],
  ['operations/audit', '.ops-audit'],
  ['reconcile', 'form'],
  ['settings/notices', '.lz-no-records'],
] as const;

for (const { language, theme, screens, fields, archive } of LOOKS) {
  test.describe(`in ${language}, ${theme}`, () => {
    test.use({ language, theme });

    test('the screens of designers, testers and admins are accessible', async ({ page }) => {
      const main = page.getByRole('main');
      const open = (name: string) => page.getByRole('navigation').getByRole('link', { name }).click();
      const [designer, queues, zones] = screens;

      await open(designer);
      await expect(main.getByRole('link', { name: '合同' })).toBeVisible();
      await expectAccessible(page);

      await main.getByRole('link', { name: '合同' }).click();
      for (const name of ['部门审核', '征询相关部门', '审查汇合', '评审组表决', '已签订', '50 万元及以上']) {
        await page.getByRole('application').getByText(name, { exact: true }).click();
        await expect(main.getByRole('heading', { level: 2 })).toHaveText(name);
        await expectAccessible(page);
      }
      await page.keyboard.press('Delete');
      await expect(main.getByRole('listitem').first()).toBeVisible();
      await expectAccessible(page);

      await open(designer);
      await main.getByRole('link', { name: '报销' }).click();
      await main.getByRole('radiogroup').getByText(fields).click();
      await main.getByRole('button', { name: '费用明细 items' }).click();
      await main.getByRole('complementary').getByText('金额').first().click();
      await expectAccessible(page);

      await open(queues);
      await expect(main.getByRole('heading', { level: 1 })).toHaveText(queues);
      await expect(main.getByRole('table')).toBeVisible();
      await expectAccessible(page);

      await open(zones);
      await main.getByRole('radiogroup').getByText(archive).click();
      const file = main.locator('[data-entry="file"]').first();
      await expect(async () => {
        await main.locator('[aria-expanded="false"]').first().click({ timeout: 1000 });
        await expect(file).toBeVisible({ timeout: 500 });
      }).toPass();
      await file.click();
      await expectAccessible(page);

      for (const [address, ready] of OTHER_SCREENS) {
        await page.evaluate((hash) => location.assign(hash), `#/${address}`);
        await expect(main.locator(ready).first()).toBeVisible();
        await expectAccessible(page);
      }
    });
  });
}
