import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { choose, dialog, panel } from './inbox.ts';

// The steps of a tester, in the English console. The inbox's `field`, `attach` and `send` work on the stepper too.

interface Downloader {
  page: Page;
  folder: string;
  download(click: () => Promise<unknown>): Promise<string>;
}

export const waiting = (page: Page) => panel(page, 'To do and mail');
export const steps = (page: Page) => panel(page, 'Steps').getByRole('listitem');

export async function openRelease(page: Page, tab: 'Flows' | 'Deployments' | 'Captured') {
  await page.getByRole('navigation').getByRole('link', { name: 'Test & release' }).click();
  await page.getByRole('tab', { name: tab }).click();
}

export async function openStepper(page: Page, flow: string) {
  await openRelease(page, 'Flows');
  await page.getByRole('link', { name: flow, exact: true }).click();
  await expect(steps(page)).toHaveCount(1);
}

/** After each step the stepper moves on by itself to someone who holds the document. */
export const actAs = (page: Page, name: string) => choose(page.getByRole('combobox', { name: 'Act as' }), name);

export async function stepperStart(page: Page, { as, title }: { as: string; title: string }) {
  await actAs(page, as);
  await page.getByRole('button', { name: 'New document' }).click();
  await dialog(page).getByRole('textbox', { name: 'Title' }).fill(title);
  await dialog(page).getByRole('button', { name: 'Start the draft' }).click();
  await expect(page.getByRole('article').getByRole('heading', { name: title })).toBeVisible();
}

export async function chooseInMenu(page: Page, menu: string, choice: string) {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menuitem', { name: choice }).click();
}

export async function whatIf(page: Page, choice: string) {
  await chooseInMenu(page, 'What if', choice);
  return dialog(page);
}

export async function saveScenario(page: Page, name: string) {
  await page.getByRole('button', { name: 'Save as a scenario' }).click();
  await dialog(page).getByRole('textbox', { name: 'Name' }).fill(name);
  await dialog(page).getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog(page)).toHaveCount(0);
}

export const showTab = (page: Page, tab: 'Walk' | 'Scenarios') =>
  page.getByRole('radiogroup', { name: 'View' }).getByText(tab).click();

/** Downloads the flow's scenarios and unpacks them. Gives a folder for `liuzhuan test`. */
export async function exportScenarios(app: Downloader): Promise<string> {
  await showTab(app.page, 'Scenarios');
  const zip = await app.download(() => app.page.getByRole('button', { name: 'Export', exact: true }).click());
  const folder = await mkdtemp(join(app.folder, 'scenarios-'));
  for (const [name, bytes] of Object.entries(unzipSync(await readFile(zip)))) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), bytes);
  }
  return folder;
}

export const backToDesigner = (page: Page) => page.getByRole('link', { name: 'Back', exact: true }).click();
