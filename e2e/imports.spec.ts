import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reach } from '../src-main/api/reach.ts';
import { writeFlow } from '../src-main/core/flow/file.ts';
import { zh as directoryZh } from '../src-renderer/directory/locales/zh.ts';
import { en } from '../src-renderer/imports/locales/en.ts';
import { zh } from '../src-renderer/imports/locales/zh.ts';
import { zh as common } from '../src-renderer/shared/locales/zh.ts';
import { choose } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';

const fixture = (...path) => join(import.meta.dirname, '../src-main/interchange/fixtures', ...path);
const named = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

function screen(page, words) {
  const panel = page.getByRole('tabpanel');
  return {
    panel,
    button: (name, within = panel) => within.getByRole('button', { name, exact: true }),
    drop: (files) => panel.locator('input[type=file]').setInputFiles(files),
    async open(tab) {
      await page.getByRole('navigation').locator('a[href^="#/imports"]').click();
      await page.getByRole('tab', { name: words.tab[tab], exact: true }).click();
    },
  };
}

test.describe('in English', () => {
  test.use({ language: 'en', theme: 'light' });

  test('a process is previewed with its report, and opens as a draft', async ({ page }) => {
    const { panel, button, drop, open } = screen(page, en);
    await open('flows');
    await drop(named('cut.bpmn', '<definitions>\n<process>\n</definitions>'));
    await expect(panel.getByRole('alert')).toContainText(/cut\.bpmn:3.*not well-formed/);
    await expectAccessible(page);

    await drop(
      named('loan.bpmn', readFileSync(fixture('loan.bpmn'), 'utf8').replace('amount le 20000', 'risk.allows(amount)')),
    );
    const remarks = panel.getByRole('list', { name: en.flows.report }).getByRole('listitem');
    await expect(remarks).toHaveText([/Condition.*risk\.allows/, /Extension.*BookLoan/]);
    await expect(panel.locator('.status-box')).toHaveCount(7);
    await expectAccessible(page);

    await button(en.flows.confirm).click();
    await expect(page).toHaveURL(/#\/designer\/borrow$/);
    await expect(page.getByRole('img', { name: 'org.example.ledger.BookLoan' })).toBeVisible();
    await expect(page.getByText(/not translated from another system/).first()).toBeVisible();
  });
});

test.describe('in Chinese', () => {
  test.use({ language: 'zh', theme: 'dark' });

  test('live data and people are previewed, then imported', async ({ app, page }) => {
    const { panel, button, drop, open } = screen(page, zh);
    await open('data');
    const { client, close } = await reach(app.samplePath);
    const file = new File([readFileSync(fixture('contract.xml'))], '旧合同.xml');
    const [flow] = (await client.imports.convert({ file })).flows;
    await client.flows.publish({ files: [{ name: 'old', text: writeFlow(flow) }] });
    await close();

    const entries = panel.getByRole('row', { name: /^OS_WFENTRY \d/ }).getByRole('cell');
    await drop(readdirSync(fixture('dump')).map((name) => fixture('dump', name)));
    await expect(panel.getByText(/尚未转换并发布/).first()).toBeVisible();
    await expectAccessible(page);
    await choose(panel.getByRole('combobox', { name: 'contract' }), '旧合同');
    await expect(entries).toHaveText(['OS_WFENTRY', '5', '5', '0', '0']);
    await button(zh.data.confirm).click();
    await expect(panel.getByText(zh.data.done)).toBeVisible();
    await expectAccessible(page);
    await panel.getByRole('link', { name: zh.data.see }).click();
    await page.getByText('旧合同 #1').click();
    await expect(page.locator('.timeline')).toContainText(/从 OSWorkflow 导入.*财务审查 · 007 · 预算充足/s);

    await open('people');
    await drop(named('名册.csv', '工号,姓名\nwangfang,王芳\nadmin,宋一鸣\n0042,欧阳晴'));
    const changes = panel.locator('.lz-import-changes dd');
    await expect(changes).toHaveText(['1欧阳晴', '0', '0']);
    await panel.getByRole('checkbox', { name: directoryZh.import.deactivateUnlisted }).check();
    await expect(changes.last()).toContainText('lee');
    await expect(panel.getByText('旧合同 #1')).toBeVisible({ timeout: 90_000 });
    await expectAccessible(page);
    await button(directoryZh.import.confirm).click();
    await expect(page).toHaveURL(/#\/directory/);

    await button(common.export, page).click();
    const saved = await app.download(() => page.getByRole('menuitem', { name: 'CSV' }).click());
    expect(readFileSync(saved, 'utf8')).toMatch(/0042.*欧阳晴/);
  });
});
