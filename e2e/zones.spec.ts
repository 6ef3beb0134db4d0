import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { openZoneFolders, zoneFiles } from './steps/admin.ts';
import { actionBar, attach, startDocument } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

const NOTE = '<b>请各部门于本周五之前报送材料。</b>';

test('previews images and text in any encoding, and says when it cannot', async ({ page }) => {
  const details = page.getByRole('complementary', { name: 'Details' });
  await startDocument(page, { flow: '发文', title: '预览' });
  await attach(page, '说明.txt', iconv.encode(NOTE, 'gbk'));
  await attach(page, '图标.svg', readFileSync('resources/icons/icon.svg'));
  await attach(page, '损坏.png', 'not an image');
  await actionBar(page).getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Not saved yet')).toHaveCount(0);
  await openZoneFolders(page, 'Working', ['江海省通信公司', '综合部', /^\d{6}/, '预览']);

  await zoneFiles(page, '说明.txt').click();
  await expect(details.locator('pre')).toHaveText(NOTE);
  await zoneFiles(page, '图标.svg').click();
  await expect(details.getByRole('img', { name: '图标.svg' })).toHaveJSProperty('complete', true);
  await expect(details.getByRole('img', { name: '图标.svg' })).not.toHaveJSProperty('naturalWidth', 0);
  await zoneFiles(page, '损坏.png').click();
  await expect(details).toContainText('The file may not be an image');
});
