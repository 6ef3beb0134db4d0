import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { reach } from '../src-main/api/reach.ts';
import { LOOKS, openRecords } from './steps/records.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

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

for (const { language, theme, s, common } of LOOKS) {
  test.describe(`in ${language}, ${theme}`, () => {
    test.use({ language, theme });

    test('an admin keeps the calendar, the numbers and the tokens', async ({ page }) => {
      const { dialog, button, row, input, save } = await openRecords(page, common, 'settings');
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
      const festival = language === 'zh' ? '春节' : 'Spring Festival';
      await expectAccessible(page);
      await save();
      await expect(page.getByRole('button', { name: `${festival} ${s.calendar.holiday}` })).toHaveCount(7);
      await expect(day('02-08')).toHaveAccessibleName(new RegExp(festival));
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
        language === 'zh' ? /已检查 \d+ 个流程实例，没有发现问题/ : /\d+ instances checked, and nothing is wrong/,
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

      const { dialog, button, row, input, save } = await openRecords(page, common, 'settings');
      const cli = (...args) => app.liuzhuan(...args, '--workspace', app.samplePath);
      writeFileSync(
        join(app.folder, 'runtime.mjs'),
        'export default () => ({ fields: { electron: process.versions.electron } });',
      );
      writeFileSync(join(app.folder, 'probe.flow.yaml'), PROBE);
      await cli('extension', 'install', join(app.folder, 'runtime.mjs'));
      await cli('publish', join(app.folder, 'probe.flow.yaml'));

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
