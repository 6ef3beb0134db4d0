import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { openZoneFolders, totalApplied, zoneFiles } from './steps/admin.ts';
import {
  arrowLabel,
  canvas,
  centreOf,
  createFlow,
  drag,
  drawDisposal,
  group,
  openScreen,
  paletteItem,
  pickFromMenu,
  problems,
  properties,
  publish,
  setting,
  statusBox,
} from './steps/designer.ts';
import { attach, chooseSeveral, openDocument, openTodo, send, startDocument, switchPerson } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

const FLOW = '用印申请';
const TITLE = '关于加盖公章的申请';
const FILE = { name: '授权书 v2.txt', content: '兹授权王芳办理相关事宜。\n' };
const FOLDERS = ['江海省通信公司', '综合部', /^\d{6}/, TITLE];

async function drawFlow(page: Page) {
  await createFlow(page, FLOW, 'seal');
  const start = await centreOf(statusBox(page, 'Draft'));
  await drag(paletteItem(page, 'Task'), { x: start.x, y: start.y + 110 });
  await setting(properties(page), 'Name').fill('审批');
  await pickFromMenu(group(properties(page), 'Handlers'), 'Choose who', 'Particular people');
  await chooseSeveral(setting(properties(page), 'People'), ['张伟']);
  await drag(paletteItem(page, 'End'), { x: start.x + 200, y: start.y + 200 });
  await drawDisposal(page, 'Draft', '审批');
  await drawDisposal(page, '审批', 'End');
  // 张伟 could start it and approve it himself, which is only a warning.
  await expect(problems(page)).toContainText('1 warning');
  await expect(problems(page)).toContainText('Every route was tried');
}

/** Finds the attachment in the archive zone, and gives its path from the workspace's folder. */
async function findArchived(page: Page) {
  await openZoneFolders(page, 'Archive', FOLDERS);
  await zoneFiles(page, FILE.name).click();
  const details = page.getByRole('complementary', { name: 'Details' });
  await expect(details).toContainText(FILE.content.trim());
  return details.locator('code').innerText();
}

test('a flow is drawn and published, a document goes through it, and all of it outlasts a restart', async ({
  app,
  page,
}) => {
  await drawFlow(page);
  await publish(page, 1);

  await openScreen(page, 'Queues');
  const before = Number(await totalApplied(page).innerText());

  await startDocument(page, { flow: FLOW, title: TITLE });
  await attach(page, FILE.name, FILE.content);
  await send(page);

  await openZoneFolders(page, 'Working', FOLDERS);
  await expect(zoneFiles(page, FILE.name)).toHaveCount(1);
  await openZoneFolders(page, 'Backup', [...FOLDERS, /王芳 T\d+=wangfang\d{17}/]);
  await expect(zoneFiles(page, FILE.name).last()).toBeVisible();

  await switchPerson(page, '张伟');
  await openTodo(page, TITLE);
  await expect(page.getByRole('article')).toContainText(FILE.name);
  await page.getByRole('radiogroup').getByText('Path').click();
  await expect(canvas(page).locator('[data-tone="visited"] .status-caption')).toHaveText('王芳');
  await expect(canvas(page).locator('[data-tone="current"] .status-caption')).toHaveText('张伟');
  await expect(canvas(page).locator('.arrow-label[data-tone="taken"]')).toHaveText('Submit');
  await send(page, { opinion: '同意用印' });

  // One command each to start the draft, to send it, and to approve it.
  await openScreen(page, 'Queues');
  await expect(totalApplied(page)).toHaveText(String(before + 3));

  const path = await findArchived(page);
  expect(path).toMatch(/^Doc\/1\/101\/\d{6}\/[^/]+\/\{?[0-9a-f-]{36}\}?\.txt$/i);
  expect(readFileSync(join(app.samplePath, path), 'utf8')).toBe(FILE.content);

  const again = await app.restart();
  await openScreen(again, 'Designer');
  await again.getByRole('link', { name: FLOW }).click();
  await expect(again.getByText('Version 1, published')).toBeVisible();
  await expect(canvas(again).locator('.status-name')).toHaveText(['Draft', '审批', 'End']);
  await expect(arrowLabel(again, 'Approve')).toBeVisible();

  await openScreen(again, 'Queues');
  await expect(totalApplied(again)).toHaveText(String(before + 3));

  expect(await findArchived(again)).toBe(path);
  const copy = await app.download(() => again.getByRole('button', { name: 'Save a copy' }).click());
  expect([copy.endsWith(FILE.name), readFileSync(copy, 'utf8')]).toEqual([true, FILE.content]);
  await again.getByRole('link', { name: 'Open the instance' }).click();
  await expect(again.getByRole('heading', { level: 1 })).toHaveText(TITLE);

  await switchPerson(again, '王芳');
  await openDocument(again, 'Done', TITLE);
  for (const text of ['Completed', '同意用印', FILE.name]) await expect(again.getByRole('main')).toContainText(text);
});
