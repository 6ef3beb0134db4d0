import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { encode } from 'iconv-lite';
import { reach } from '../src-main/api/reach.ts';
import { en as directoryEn } from '../src-renderer/directory/locales/en.ts';
import { zh as directoryZh } from '../src-renderer/directory/locales/zh.ts';
import { en as settingsEn } from '../src-renderer/settings/locales/en.ts';
import { zh as settingsZh } from '../src-renderer/settings/locales/zh.ts';
import { en as commonEn } from '../src-renderer/shared/locales/en.ts';
import { zh as commonZh } from '../src-renderer/shared/locales/zh.ts';
import { built, expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { start } from './support/processes.ts';

const LOOKS = [
  { language: 'en', theme: 'light', d: directoryEn, s: settingsEn, common: commonEn },
  { language: 'zh', theme: 'dark', d: directoryZh, s: settingsZh, common: commonZh },
] as const;

const named = (text, name) => text.replace('{{name}}', name);

async function screen(page, common, hash) {
  await page.getByRole('navigation').locator(`a[href^="#/${hash}"]`).click();
  const dialog = page.getByRole('dialog');
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  return {
    dialog,
    button,
    row: (text) => page.getByRole('row').filter({ hasText: text }),
    input: (label) => dialog.getByLabel(label, { exact: true }),
    async pick(input, typed, option = typed) {
      await input.fill(typed);
      await page
        .locator('.ant-select-dropdown:visible .ant-select-item-option')
        .filter({ hasText: option })
        .last()
        .click();
      await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0);
    },
    async save(name = common.save) {
      await button(name, dialog).click();
      await expect(dialog).toBeHidden();
    },
  };
}

for (const { language, theme, d, s, common } of LOOKS) {
  test.describe(`in ${language}, ${theme}`, () => {
    test.use({ language, theme });

    test('an admin reshapes the organisation', async ({ page }) => {
      const { dialog, button, row, input, pick, save } = await screen(page, common, 'directory');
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
      const liuzhuan = (...args) => start(process.execPath, [built('cli.js'), ...args], { env: app.env });
      await liuzhuan('init', workspace, '--sample').ended;
      const server = liuzhuan('serve', '--workspace', workspace, '--port', '0');
      try {
        const owner = await app.browse(await server.signInLink(), 'owner');
        const admin = await screen(owner, common, 'directory');
        await admin.button(named(d.actionsFor, '李静')).click();
        await owner.getByRole('menuitem', { name: d.link.issue }).click();
        const link = await admin.dialog.getByTestId('secret').textContent();
        await expectAccessible(owner);
        await admin.save(common.ok);

        const page = await app.browse(link, 'colleague');
        const { button, row, input, pick, save } = await screen(page, common, 'directory');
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

        await screen(owner, common, 'settings');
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
      const { dialog, button, row, save } = await screen(page, common, 'directory');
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
      await start(process.execPath, [built('cli.js'), 'init', workspace], { env: app.env }).ended;
      const fresh = await screen(await app.restart({ workspace }), common, 'directory');
      await expect(app.page.getByText(d.empty.hint)).toBeVisible();
      await expectAccessible(app.page);
      await fresh.button(d.import.open).click();
      const template = await app.download(() => fresh.button(d.import.template).click());
      appendFileSync(template, '001,欧阳晴,新公司,,,财务部');
      await fresh.dialog.locator('input[type=file]').setInputFiles(template);
      await expect(fresh.dialog.getByRole('definition').first()).toHaveText('1欧阳晴');
    });

    test('an admin keeps the calendar, the numbers and the tokens', async ({ page }) => {
      const { dialog, button, row, input, save } = await screen(page, common, 'settings');
      const open = (tab) => page.getByRole('tab', { name: tab, exact: true }).click();

      const thisYear = Number(await page.getByRole('heading', { level: 2 }).textContent());
      await button(s.calendar.later).click();
      await button(s.calendar.later).click();
      const year = thisYear + 2;
      const notice = page.getByText(s.calendar.noData.replace('{{year}}', String(year)));
      const day = (date) => page.locator(`#day-${year}-${date}`);
      await expect(notice).toBeVisible();
      await expect(day('10-01')).toHaveAccessibleName(new RegExp(s.calendar.holiday));
      await expectAccessible(page);
      await day('02-01').focus();
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
      await input(common.days.last).fill(`${year}-02-14`);
      await dialog.getByText(s.calendar.holiday, { exact: true }).click();
      await input(s.calendar.name).fill('春节');
      await expectAccessible(page);
      await save();
      await expect(page.getByRole('button', { name: `春节 ${s.calendar.holiday}` })).toHaveCount(7);
      await expect(day('02-08')).toHaveAccessibleName(/春节/);
      await expect(notice).toBeHidden();

      await open(s.tab.numbers);
      await button(s.numbers.add).click();
      await input(s.numbers.series).fill('党办发');
      await button(s.numbers.addStart).click();
      await input(s.numbers.first).fill('138');
      await expect(dialog.getByRole('status')).toHaveText(`党办发〔${thisYear}〕138号`);
      await input(s.numbers.pattern).fill('{series}-{number:4}');
      await expect(dialog.getByText(s.numbers.badPattern)).toBeVisible();
      await input(s.numbers.pattern).fill('{series}-{year}-{number:4}');
      await save();
      await expect(row('党办发')).toContainText(`党办发-${thisYear}-0138`);
      await expectAccessible(page);
      await button(`${common.edit} 发文`).click();
      await expect(dialog.getByRole('status')).toContainText('江通滨〔');
      await expectAccessible(page);
      await save();

      await open(s.tab.register);
      await expect(row('〕138号')).toContainText('安全隐患排查');
      await expectAccessible(page);
      await page.getByLabel(s.register.search).fill('入职培训');
      await expect(page.locator('.ant-table-row')).toHaveText([new RegExp(`江通〔.*${common.state.voided}`)]);

      await open(s.tab.access);
      await button(s.tokens.create).click();
      await input(s.tokens.name).fill('erp');
      await expectAccessible(page);
      await button(s.tokens.confirm, dialog).click();
      await expect(dialog.getByTestId('secret')).toHaveText(/^\S{32,}$/);
      await save(common.ok);
      await expect(row('erp')).toContainText(s.tokens.service);
      await expectAccessible(page);
      await button(`${s.tokens.revoke} erp`).click();
      await save(s.tokens.revoke);
      await expect(page.getByText(s.tokens.none)).toBeVisible();

      await open(s.tab.workspace);
      await page.getByLabel(s.workspace.name, { exact: true }).fill('江海通信');
      await button(common.save).click();
      await expect(page.getByText('江海通信', { exact: true })).toBeVisible();
      await button(s.workspace.verify).click();
      await expect(page.getByRole('tabpanel').getByRole('alert')).toHaveText(
        new RegExp(s.workspace.sound.replace('{{count}}', '\\d+')),
      );
      await expectAccessible(page);
    });

    test('a flow calls a module, then an endpoint registered in the window', async ({ app, page }) => {
      const requests = [];
      const server = createServer(async (request, response) => {
        requests.push({ key: request.headers['x-key'], body: await json(request) });
        response.end();
      }).listen(0, '127.0.0.1');
      server.unref();
      await once(server, 'listening');
      const url = `http://127.0.0.1:${server.address().port}/hook`;

      const { dialog, button, row, input, save } = await screen(page, common, 'settings');
      const cli = (...args) =>
        execFileSync(process.execPath, [built('cli.js'), ...args, '--workspace', app.samplePath], { env: app.env });
      writeFileSync(
        join(app.folder, 'runtime.mjs'),
        'export default () => ({ fields: { electron: process.versions.electron } });',
      );
      writeFileSync(join(app.folder, 'probe.flow.yaml'), PROBE);
      cli('extension', 'install', join(app.folder, 'runtime.mjs'));
      cli('publish', join(app.folder, 'probe.flow.yaml'));

      await page.getByRole('tab', { name: s.tab.extensions }).click();
      await expect(row('runtime')).toContainText(s.extensions.trusted);
      await button(s.extensions.addEndpoint).click();
      await input(s.extensions.name).fill('report');
      await input(s.extensions.url).fill(url);
      await button(s.extensions.addHeader).click();
      await input(s.extensions.headerName).fill('X-Key');
      await input(s.extensions.headerValue).fill('secret');
      await expectAccessible(page);
      await save();
      await button(`${common.edit} report`).click();
      await expect(input(s.extensions.headerValue)).toHaveValue('');
      await save();

      await button(s.gateway.set).click();
      await input(s.extensions.url).fill(url);
      await input(s.gateway.body).fill('{ "to": {mobile} }');
      await button(common.save).click();
      await expect(dialog.getByRole('alert')).toContainText('JSON');
      await expectAccessible(page);
      await input(s.gateway.body).fill('{ "to": "{mobile}", "text": "{text}" }');
      await save();
      await expect(row(url)).toHaveCount(2);

      const { client } = await reach(app.samplePath);
      await client.commands.submit({
        id: 'probe',
        actor: 'wangfang',
        action: 'start',
        flow: 'probe',
        title: 'Probe',
        disposal: 'go',
      });
      const electron = await app.electron.evaluate(() => process.versions.electron);
      await expect
        .poll(() => requests)
        .toMatchObject([{ key: 'secret', body: { name: 'report', fields: { electron } } }]);

      appendFileSync(join(app.samplePath, 'extensions', 'runtime.mjs'), '\n// edited');
      await page.getByRole('tab', { name: s.tab.access }).click();
      await page.getByRole('tab', { name: s.tab.extensions }).click();
      await expect(row('runtime')).toContainText(s.extensions.changed);
      await expectAccessible(page);
    });
  });
}

const PROBE = `
format: liuzhuan.flow/1
key: probe
name: Probe
fields: [{ key: electron, type: text }]
statuses:
  - { key: draft, kind: start }
  - { key: look, kind: auto, call: { name: runtime, receive: [electron] } }
  - { key: tell, kind: auto, call: { name: report, send: [electron] } }
  - { key: done, kind: end }
disposals:
  - { key: go, name: Go, from: draft, to: look }
  - { key: looked, from: look, to: tell }
  - { key: told, from: tell, to: done }
`;
