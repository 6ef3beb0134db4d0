import { randomBytes } from 'node:crypto';
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { docxOf } from '../src-main/engine/generate/docx.testing.ts';
import { openZoneFolders, zoneFiles } from './steps/admin.ts';
import {
  actionBar,
  attach,
  choose,
  chooseSeveral,
  field,
  openDocument,
  openTodo,
  send,
  startDocument,
  switchPerson,
} from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

const TITLE = '关于冬季值班的通知';
const NOTE = '<b>请各部门于本周五之前报送材料。</b>';
/** It names a Chinese font without carrying it, and has a script. */
const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert(1))>>>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 150]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj
4 0 obj <</Length 40>> stream
BT /F 48 Tf 100 60 Td <676551FD> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[6 0 R]>> endobj
6 0 obj <</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/FontDescriptor<</FontName/STSong-Light/Flags 6>>
/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>> endobj
trailer <</Root 1 0 R>>`;

test('an attachment goes through all four zones, beside a document made from a template', async ({ app, page }) => {
  test.slow();
  const details = page.getByRole('complementary', { name: 'Details' });
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const row = (name: string) => page.getByRole('article').getByRole('listitem').filter({ hasText: name });
  const showZone = (zone: string) => page.getByRole('radiogroup', { name: 'File zones' }).getByText(zone).click();
  const video = randomBytes(17 * 1024 * 1024);
  async function save() {
    await actionBar(page).getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByText('Not saved yet')).toHaveCount(0);
  }
  async function chooseFile(trigger: string, name: string, content: string | Uint8Array) {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(trigger).click()]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  }

  await test.step('files are attached with a kind, replaced, renamed, and edited in Word', async () => {
    await switchPerson(page, '朱婷');
    await startDocument(page, { flow: '发文', title: TITLE });
    await field(page, '正文').fill('即日起实行二十四小时值班。');
    await chooseSeveral(field(page, '主送单位'), ['滨江市分公司']);
    await attach(page, '值班表.txt', '初稿');
    await choose(page.getByRole('combobox', { name: 'Kind of 值班表.txt' }), '附件');
    await attach(page, '方案.docx', docxOf('第一稿'));
    await attach(page, '图.svg', readFileSync('resources/icons/icon.svg'));
    await attach(page, '损坏.png', 'not an image');
    await attach(page, '来函.pdf', PDF);
    // From disk: Playwright would decode this many bytes in the page, one by one.
    writeFileSync(join(app.folder, '录像.mp4'), video);
    await page.getByRole('article').locator('input[type=file]').setInputFiles(join(app.folder, '录像.mp4'));
    await expect(row('录像.mp4')).toContainText('Not saved yet');
    await save();
    await chooseFile('Replace 值班表.txt', '值班表.txt', iconv.encode(NOTE, 'gbk'));
    await button('Rename 图.svg').click();
    await page.getByRole('textbox', { name: 'File name' }).fill('图标.svg');
    await page.keyboard.press('Enter');

    const opened = await app.electron.evaluateHandle(({ shell }) => ({
      path: new Promise<string>((resolve) => {
        shell.openPath = async (path) => {
          resolve(path);
          return '';
        };
      }),
    }));
    await expect(button('Edit 图标.svg in Word or WPS')).toHaveCount(0);
    await button('Edit 方案.docx in Word or WPS').click();
    const copy = await opened.evaluate(({ path }) => path);
    expect(copy).not.toContain(app.samplePath);
    await button('Use as new version').click();
    await expect(page.getByText('The file has not changed')).toBeVisible();
    await expect(actionBar(page).getByRole('button', { name: 'Send', exact: true })).toBeDisabled();
    writeFileSync(copy, docxOf('第二稿'));
    await button('Use as new version').click();
    await expect(row('方案.docx')).toHaveText([/New version/]);
    await save();
    expect(existsSync(copy)).toBe(false);

    await row('值班表.txt').getByRole('button', { name: 'Version 2' }).click();
    const first = await app.download(() => button('Download 值班表.txt').last().click());
    expect(readFileSync(first, 'utf8')).toBe('初稿');
    const saved = join(app.folder, 'saved.mp4');
    await app.chooseInDialogs(saved);
    await button('Download 录像.mp4').click();
    await expect.poll(() => existsSync(saved) && readFileSync(saved).equals(video), { timeout: 30_000 }).toBe(true);
  });

  await test.step('the working zone has them, and previews each', async () => {
    await page.getByRole('link', { name: 'Show in the file zones' }).click();
    await zoneFiles(page, '值班表.txt').click();
    await expect(details.locator('pre')).toHaveText(NOTE);
    await zoneFiles(page, '图标.svg').click();
    await expect(details.getByRole('img', { name: '图标.svg' })).toHaveJSProperty('complete', true);
    await expect(details.getByRole('img', { name: '图标.svg' })).not.toHaveJSProperty('naturalWidth', 0);
    await zoneFiles(page, '损坏.png').click();
    await expect(details).toContainText('The file may not be an image');
    await zoneFiles(page, '来函.pdf').click();
    await expect(details.getByRole('img', { name: 'Page 1' })).toHaveJSProperty('naturalWidth', 1600);
    await zoneFiles(page, '方案.docx').click();
    await expect(details.frameLocator('iframe[sandbox=""]').locator('body')).toHaveText('第二稿');
  });

  await test.step('the backup zone compares two snapshots, and restores one', async () => {
    await showZone('Backup');
    await page.getByRole('button', { name: 'T1=' }).click();
    const differences = details.getByRole('list', { name: 'Differences' });
    await expect(differences).toContainText(/Changed值班表.txt.*Renamed图.svg → 图标.svg/);
    await button('Restore T1').click();
    await page.getByRole('textbox', { name: 'Reason' }).fill('改回初稿');
    await button('Restore').click();
    await expect(differences.getByText('Same')).toHaveCount(6);
    await details.getByRole('link', { name: 'Open the instance' }).click();
    await expect(page.getByRole('main')).toContainText('改回初稿');
  });

  await test.step('numbering it generates its 正文', async () => {
    await openTodo(page, TITLE);
    await send(page);
    for (const [name, disposal] of [['张伟', '送核稿'], ['王芳', '送签发'], ['陈建国']]) {
      await switchPerson(page, name);
      await openTodo(page, TITLE);
      await expect(button('Remove 方案.docx')).toHaveCount(0);
      await expect(button('Remove 值班表.txt')).toHaveCount(disposal ? 1 : 0);
      await send(page, { disposal });
    }
    await switchPerson(page, '李静');
    await openTodo(page, TITLE);
    await expect(row('正文.docx')).toContainText('from a template');
    await send(page);
    await openDocument(page, 'Done', TITLE);
  });

  await test.step('it ends in the archive and the mail zone, and leaves the other two', async () => {
    await page.getByRole('link', { name: 'Show in the file zones' }).click();
    await zoneFiles(page, '正文.docx').click();
    await expect(details).toContainText('Filed under 江海省通信公司 网络部 · 通知');
    await expect(details.frameLocator('iframe').locator('body')).toContainText(
      new RegExp(`江海省通信公司文件江通〔\\d{4}〕\\d+号${TITLE}滨江市分公司：即日起实行二十四小时值班。`),
    );
    await zoneFiles(page, '值班表.txt').click();
    await expect(details.locator('pre')).toHaveText('初稿');
    for (const zone of ['Working', 'Backup']) {
      await showZone(zone);
      await expect(page.getByText(`${zone}: nothing matches`)).toBeVisible();
    }
    await showZone('Mail');
    await page.getByRole('link', { name: 'Show all' }).click();
    await page.getByRole('searchbox').fill('值班表.txt');
    await zoneFiles(page, '值班表.txt').click();
    await expect(details).toContainText('主抄送/值班表.txt');
  });

  await test.step('templates are managed, and a lost file is put back', async () => {
    await openZoneFolders(page, 'Templates', []);
    await chooseFile('Add a template', '函.docx', docxOf('{wf.title}'));
    await zoneFiles(page, '函.docx').click();
    await button('Remove 函.docx').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(zoneFiles(page, '函.docx')).toHaveCount(0);

    const mailed = join(app.samplePath, globSync('OAMail/**/值班表.txt', { cwd: app.samplePath })[0]);
    rmSync(mailed);
    await button('Check files').click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toContainText('Missing值班表.txt');
    await button('Repair').click();
    await expect(page.getByRole('dialog')).toContainText('nothing is wrong');
    expect(readFileSync(mailed, 'utf8')).toBe('初稿');
  });

  await test.step('the menu backs the workspace up, and restores it as another', async () => {
    const backup = join(app.folder, 'backup');
    await app.chooseInDialogs(backup);
    const told = await app.electron.evaluate(
      ({ dialog, Menu }) =>
        new Promise((resolve) => {
          dialog.showMessageBox = async (_window, { message }) => resolve(message);
          Menu.getApplicationMenu().getMenuItemById('backUp').click();
        }),
    );
    expect([told, existsSync(join(backup, 'backup.json'))]).toEqual(['The workspace has been backed up', true]);

    const opened = app.electron.waitForEvent('window');
    await app.electron.evaluate(
      ({ dialog, Menu }, filePath) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
        Menu.getApplicationMenu().getMenuItemById('restore').click();
      },
      join(app.folder, 'restored'),
    );
    await openZoneFolders(await opened, 'Archive', ['江海省通信公司', '网络部', /^\d{6}/, TITLE]);
    await expect(zoneFiles(await opened, '正文.docx').last()).toBeVisible();
  });
});
