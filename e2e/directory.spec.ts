import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'iconv-lite';
import { LOOKS, openRecords } from './steps/records.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const named = (text, name) => text.replace('{{name}}', name);

for (const { language, theme, d, s, common } of LOOKS) {
  test.describe(`in ${language}, ${theme}`, () => {
    test.use({ language, theme });

    test('an admin reshapes the organisation', async ({ page }) => {
      const { dialog, button, row, input, pick, save } = await openRecords(page, common, 'directory');
      const unit = (name) => page.getByRole('treeitem').filter({ hasText: name });
      const more = async (name, item) => {
        await button(named(d.actionsFor, name)).click();
        await page.getByRole('menuitem', { name: item, exact: true }).click();
        await expect(page.getByRole('menu')).toBeHidden();
      };

      await expect(row('陈建国').first()).toBeVisible();
      await expectAccessible(page);
      await page.getByLabel(d.search).fill('zhangw');
      await expect(page.locator('.ant-table-row')).toHaveText([/张伟.*网络部.*信息化部/]);

      await unit('网络部').click();
      await expect(page.getByRole('region', { name: '网络部' })).toContainText(/张伟.*刘明辉.*朱婷/);
      await expectAccessible(page);

      await button(d.unit.add).click();
      await input(d.unit.name).fill('优化室');
      await pick(input(d.unit.head), 'hubin', '胡斌');
      await expectAccessible(page);
      await save();
      await expect(page.getByRole('region', { name: '优化室' })).toContainText('胡斌');
      await more('优化室', d.up);
      await expect(unit(/室$/)).toHaveText(['运维室', '优化室', '建设室']);

      await button(d.person.add).click();
      await input(d.person.name).fill('欧阳晴');
      await input(d.person.id).fill('admin');
      await button(d.person.addPost).click();
      await pick(input(d.person.unit).last(), '法律合规部');
      await input(d.person.title).last().fill('顾问');
      await button(common.save).click();
      await expect(dialog.getByRole('alert')).toContainText('宋一鸣');
      await expectAccessible(page);
      await input(d.person.id).fill('007');
      await save();
      await expect(row('欧阳晴')).toContainText(/007.*优化室.*法律合规部 · 顾问/);

      await more('欧阳晴', d.link.issue);
      await expect(dialog).toContainText(d.link.noServerHint);
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await expect(dialog).toBeHidden();
      await more('欧阳晴', d.person.deactivate);
      await expectAccessible(page);
      await save(d.person.deactivate);
      await expect(row('欧阳晴')).toContainText(d.person.inactive);

      await unit('优化室').dragTo(unit('市场部'), { targetPosition: { x: 110, y: 18 } });
      await save(d.unit.move);
      await expect(page.getByRole('region', { name: '优化室' })).toContainText('江海省通信公司 / 市场部');

      await unit('江海省通信公司').click();
      await button(d.unit.edit).click();
      await pick(input(d.unit.parent), '滨江');
      await button(common.save).click();
      await expect(dialog.getByRole('alert')).toContainText(
        /江海省通信公司 → 滨江市分公司|滨江市分公司 → 江海省通信公司/,
      );
      await expectAccessible(page);
      await save(common.cancel);

      await page.getByRole('radiogroup').getByText(d.proxy.title).click();
      await button(d.proxy.add).click();
      await pick(input(d.proxy.proxy), 'lj', '李静');
      await expectAccessible(page);
      await save();
      await expect(row('李静')).toContainText(new RegExp(`王芳.*李静.*${d.proxy.now}`));
      await expectAccessible(page);
      await button(`${common.remove} 王芳`).click();
      await save(common.remove);
      await expect(row('李静')).toHaveCount(0);
    });

    test('a colleague signs in by link, and may set only their own proxy', async ({ app }) => {
      const workspace = join(app.folder, 'served');
      await app.liuzhuan('init', workspace, '--sample');
      const server = app.serve(workspace);
      try {
        const owner = await app.browse(await server.signInLink(), 'owner');
        const admin = await openRecords(owner, common, 'directory');
        await admin.button(named(d.actionsFor, '李静')).click();
        await owner.getByRole('menuitem', { name: d.link.issue }).click();
        const link = await admin.dialog.getByTestId('secret').textContent();
        await expectAccessible(owner);
        await admin.save(common.ok);

        const page = await app.browse(link, 'colleague');
        const { button, row, input, pick, save } = await openRecords(page, common, 'directory');
        await expect(row('周涛')).toBeVisible();
        await expect(page.getByRole('table').getByRole('button')).toHaveCount(0);
        await expect(button(d.person.add)).toHaveCount(0);
        await page.getByRole('radiogroup').getByText(d.proxy.title).click();
        await expect(page.getByText(d.proxy.none)).toBeVisible();
        await expectAccessible(page);
        await button(d.proxy.add).click();
        await expect(input(d.proxy.person)).toBeDisabled();
        await pick(input(d.proxy.proxy), 'zhoutao', '周涛');
        await save();
        await expect(row('李静')).toContainText('周涛');

        await openRecords(owner, common, 'settings');
        await owner.getByRole('tab', { name: s.tab.access }).click();
        await expect(admin.row('李静')).toBeVisible();
        await expectAccessible(owner);
        await app.close();
      } finally {
        server.child.kill();
        await server.ended;
      }
    });

    test('a staff list is imported whole or not at all', async ({ app, page }) => {
      const { dialog, button, row, save } = await openRecords(page, common, 'directory');
      const choose = (manager) =>
        dialog.locator('input[type=file]').setInputFiles({
          name: '名册.csv',
          mimeType: 'text/csv',
          buffer: encode(
            `新员工\n工号;姓名;公司;部门;上级;在职\n0042;欧阳晴;滨江市分公司;客服部;${manager};是\nheyu;何雨;江海省通信公司;综合部;王芳;否`,
            'gbk',
          ),
        });
      await button(d.import.open).click();
      await choose('查无此人');
      await expect(dialog.locator('.ant-table-row')).toHaveText([/^3.*查无此人/]);
      await expect(button(d.import.confirm, dialog)).toBeDisabled();
      await expectAccessible(page);
      await choose('韩梅');
      await expect(dialog.getByRole('definition')).toHaveText(['1欧阳晴', '0', '1何雨']);
      await expectAccessible(page);
      await save(d.import.confirm);
      await expect(row('欧阳晴')).toContainText(/0042.*客服部.*韩梅/);
      await expect(row('何雨')).toContainText(d.person.inactive);

      const workspace = join(app.folder, 'new');
      await app.liuzhuan('init', workspace);
      const fresh = await openRecords(await app.restart({ workspace }), common, 'directory');
      await expect(app.page.getByText(d.empty.hint)).toBeVisible();
      await expectAccessible(app.page);
      await fresh.button(d.import.open).click();
      const template = await app.download(() => fresh.button(d.import.template).click());
      appendFileSync(template, '001,欧阳晴,新公司,,,财务部');
      await fresh.dialog.locator('input[type=file]').setInputFiles(template);
      await expect(fresh.dialog.getByRole('definition').first()).toHaveText('1欧阳晴');
    });
  });
}
