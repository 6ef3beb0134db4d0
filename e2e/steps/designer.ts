import { readFileSync } from 'node:fs';
import { expect, type Locator, type Page } from '@playwright/test';
import type { App } from '../support/app.ts';
import { dialog } from './inbox.ts';

// The steps of someone designing a flow, in the English console.

export const MEMO = `# Comments and spacing are the author's.
format: liuzhuan.flow/1
key:   memo
statuses:
  - { key: draft, kind: start }
  - { key: review, name: Review, handlers: { starter: true } }
  - { key: done, kind: end }
disposals:
  - { key: submit, from: draft, to: review }
  - { key: agree, from: review, to: done }
`;

export const openScreen = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name }).click();
export const canvas = (page: Page) => page.getByRole('application');
export const statusBox = (page: Page, name: string) =>
  canvas(page).getByRole('group', { name, exact: true }).locator('.status-box');
export const arrowLabel = (page: Page, name: string) =>
  canvas(page).locator('.arrow-label').getByText(name, { exact: true });
export const paletteItem = (page: Page, kind: string) =>
  page.getByRole('group', { name: 'Add a status' }).getByRole('button', { name: kind, exact: true });
export const properties = (page: Page) => page.getByRole('complementary', { name: 'Properties' });
export const problems = (page: Page) => page.getByRole('region', { name: 'Problems' });
export const group = (within: Locator, name: string) => within.getByRole('group', { name, exact: true });
export const setting = (within: Locator, name: string) =>
  within.getByLabel(name, { exact: true }).and(within.locator('input, textarea, [contenteditable]'));
export const publishButton = (page: Page) =>
  page.getByRole('main').getByRole('button', { name: 'Publish', exact: true });

export async function createFlow(page: Page, name: string, key: string) {
  await openScreen(page, 'Designer');
  await page.getByRole('button', { name: 'New flow' }).click();
  await dialog(page).getByLabel('Name').fill(name);
  await dialog(page).getByLabel('Key').fill(key);
  await dialog(page).getByRole('button', { name: 'Create' }).click();
  await expect(statusBox(page, 'Draft')).toBeVisible();
}

export async function openFlowFile(page: Page, name: string, content: string | Buffer) {
  await openScreen(page, 'Designer');
  await page.getByLabel('Flow file').setInputFiles({ name, mimeType: 'text/yaml', buffer: Buffer.from(content) });
}

export async function centreOf(element: Locator) {
  const { x, y, width, height } = (await element.boundingBox())!;
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(from: Locator, to: { x: number; y: number }) {
  const { mouse } = from.page();
  await from.hover();
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 8 });
  await mouse.up();
}

/** Drags from the dot under one status into another. The new disposal is left selected. */
export async function drawDisposal(page: Page, from: string, to: string) {
  const arrows = canvas(page).locator('.arrow');
  const before = await arrows.count();
  await statusBox(page, from).hover();
  await drag(statusBox(page, from).locator('[data-handleid="bottom"]'), await centreOf(statusBox(page, to)));
  await expect(arrows).toHaveCount(before + 1);
}

/** Clicks a button that opens a menu, and then one of its entries. */
export async function pickFromMenu(within: Locator, button: string, entry: string) {
  await within.getByRole('button', { name: button, exact: true }).last().click();
  const menu = within.page().getByRole('menu');

  await menu.getByText(entry, { exact: true }).click();
  await expect(menu).toHaveCount(0);
}

export async function publish(page: Page, version: number, button = 'Publish') {
  await publishButton(page).click();
  await dialog(page).getByRole('button', { name: button, exact: true }).click();
  await expect(page.getByText(`Version ${version}, published`)).toBeVisible();
  await expect(dialog(page)).toHaveCount(0);
}

export const proof = (page: Page) => problems(page).getByRole('status', { name: 'Search of the routes' });
export const showView = (page: Page, view: string) =>
  page.getByRole('radiogroup', { name: 'View' }).getByText(view).click();

export async function rename(within: Locator, key: string) {
  await setting(within, 'Key').first().fill(key);
  await setting(within, 'Key').first().press('Enter');
}

export async function addField(page: Page, type: string, key: string) {
  await pickFromMenu(page.getByRole('region', { name: 'Form fields' }), 'Add a field', type);
  await rename(properties(page), key);
}

export async function savedFile(app: App) {
  const path = await app.download(() => pickFromMenu(app.page.getByRole('main'), 'More', 'Save as a flow file'));
  return readFileSync(path, 'utf8');
}

/** Selects the first status, disposal or field that matches, by keyboard. */
export async function find(page: Page, words: string) {
  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.getByRole('combobox', { name: 'Find in this flow' })).toBeFocused();
  await page.keyboard.insertText(words);
  await page.keyboard.press('Enter');
}
