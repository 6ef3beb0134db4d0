import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { parse, stringify } from 'yaml';
import {
  arrowLabel,
  canvas,
  centreOf,
  createFlow,
  drag,
  drawDisposal,
  find,
  MEMO,
  openFlowFile,
  openScreen,
  paletteItem,
  pickFromMenu,
  proof,
  properties,
  rename,
  savedFile,
  setting,
  statusBox,
} from './steps/designer.ts';
import { dialog } from './steps/inbox.ts';
import { expect, test } from './support/app.ts';

test('each gesture is one step to undo, and the draft outlasts a restart', async ({ app, page }) => {
  const names = (on: Page) => canvas(on).locator('.status-name');
  await createFlow(page, 'Sketch', 'sketch');
  await paletteItem(page, 'Split').click();
  await expect(names(page)).toHaveText(['Draft', 'Split', 'Join']);

  await setting(properties(page), 'Name').press('End');
  await setting(properties(page), 'Name').pressSequentially(' up');
  const place = await centreOf(statusBox(page, 'Split up'));
  await drag(statusBox(page, 'Split up'), { x: place.x + 150, y: place.y - 30 });
  expect((await centreOf(statusBox(page, 'Split up'))).x).toBeGreaterThan(place.x + 100);
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(() => centreOf(statusBox(page, 'Split up'))).toEqual(place);
  await page.keyboard.press('ArrowRight');
  await expect.poll(() => centreOf(statusBox(page, 'Split up'))).toEqual({ ...place, x: place.x + 12 });
  await page.keyboard.press('ControlOrMeta+z');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(names(page)).toHaveText(['Draft', 'Split', 'Join']);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(names(page)).toHaveText(['Draft']);
  await page.keyboard.press('ControlOrMeta+Shift+z');

  await drawDisposal(page, 'Draft', 'Split');
  await statusBox(page, 'Split').click();
  await page.keyboard.press('Delete');
  await expect(names(page)).toHaveText(['Draft', 'Join']);
  await expect(arrowLabel(page, 'Submit')).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(arrowLabel(page, 'Submit')).toBeVisible();

  await canvas(page).click({ position: { x: 10, y: 10 } });
  await rename(properties(page), 'outline');
  await expect(page).toHaveURL(/designer\/outline$/);
  await expect(page.getByText('Unpublished draft · Saved')).toBeVisible();

  const again = await app.restart();
  await openScreen(again, 'Designer');
  await again.getByRole('link', { name: 'Sketch outline' }).click();
  await expect(names(again)).toHaveText(['Draft', 'Split', 'Join']);
  await pickFromMenu(again.getByRole('main'), 'More', 'Discard the draft');
  await dialog(again).getByRole('button', { name: 'Discard the draft' }).click();
  await expect(again.getByRole('link', { name: '发文' })).toBeVisible();
  await expect(again.getByRole('link', { name: 'Sketch' })).toHaveCount(0);
});

test('statuses are dropped on arrows, aligned, exported as pictures and pasted into another flow', async ({
  app,
  page,
}) => {
  await openFlowFile(page, 'memo.flow.yaml', MEMO);
  await expect(proof(page)).toContainText('Every route was tried');
  const names = canvas(page).locator('.status-name');
  const ways = async () => parse(await savedFile(app)).disposals.map(({ from, to }) => `${from} ${to}`);

  await drag(paletteItem(page, 'Task'), await centreOf(arrowLabel(page, 'agree')));
  await expect(names).toHaveCount(4);
  expect(await ways()).toEqual(['draft review', 'review task1', 'task1 done']);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await savedFile(app)).toBe(MEMO);

  await find(page, 'revi');
  await page.keyboard.press('ControlOrMeta+d');
  await expect(names).toHaveText(['draft', 'Review', 'done', 'Review']);
  await setting(properties(page), 'Name').fill('A & <B>');
  await statusBox(page, 'draft').click({ modifiers: ['ControlOrMeta'] });
  await properties(page).getByRole('button', { name: 'Into a row' }).click();
  expect((await centreOf(statusBox(page, 'A & <B>'))).y).toBe((await centreOf(statusBox(page, 'draft'))).y);
  await canvas(page).click({ position: { x: 10, y: 10 } });
  await drag(statusBox(page, 'A & <B>'), await centreOf(arrowLabel(page, 'submit')));
  expect(await ways()).toEqual(['draft review1', 'review done', 'review1 review']);

  const exported = async (format: string) =>
    readFileSync(await app.download(() => pickFromMenu(page.getByRole('main'), 'More', `Export as ${format}`)));
  const svg = String(await exported('SVG'));
  expect(svg).toContain('>A &amp; &lt;B&gt;</text>');
  expect((await exported('PNG')).readUInt32BE(16)).toBe(2 * Number(/width="([\d.]+)"/.exec(svg)![1]));

  await page.keyboard.press('?');
  await expect(dialog(page)).toContainText('Duplicate');
  await dialog(page).getByRole('button', { name: 'Close' }).click();
  await expect(dialog(page)).toHaveCount(0);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText(/copied/i)).toBeVisible();
  await createFlow(page, 'Other', 'other');
  await expect(names).toHaveText(['Draft']);
  await canvas(page).click({ position: { x: 10, y: 10 } });
  await page.keyboard.press('ControlOrMeta+v');
  await expect(names).toHaveText(['Draft', 'draft1', 'Review', 'done', 'A & <B>']);
  await expect(canvas(page).locator('.arrow')).toHaveCount(3);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(names).toHaveText(['Draft']);
});

test('the arrows of a large flow go round its boxes', async ({ page }) => {
  // More arrows than the page routes by itself. Until its worker answers, they are sketched straight through boxes.
  const keys = Array.from({ length: 43 }, (_, index) => `s${index}`);
  const ends = { s0: { kind: 'start' }, s42: { kind: 'end' } };
  const statuses = keys.map((key, index) => ({
    key,
    position: { x: 0, y: index * 160 },
    ...(ends[key] ?? { handlers: { starter: true } }),
  }));
  const disposals = keys.flatMap((from, index) =>
    keys.slice(index + 1, index + 3).map((to) => ({ key: from + to, from, to })),
  );
  await openFlowFile(
    page,
    'long.flow.yaml',
    stringify({ format: 'liuzhuan.flow/1', key: 'long', statuses, disposals }),
  );
  await expect(statusBox(page, 's1')).toBeVisible();
  const skipping = canvas(page).getByRole('group', { name: 's0s2', exact: true }).locator('path').first();
  const box = (await statusBox(page, 's1').elementHandle())!;
  const crossesBox = () =>
    skipping.evaluate((path: SVGPathElement, box) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return Array.from({ length: 100 }, (_, part) =>
        path.getPointAtLength((path.getTotalLength() * part) / 100).matrixTransform(path.getScreenCTM()!),
      ).some(({ x, y }) => x > left && x < right && y > top && y < bottom);
    }, box);
  await expect.poll(crossesBox).toBe(false);
});
