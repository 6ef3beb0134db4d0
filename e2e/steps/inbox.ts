import { expect, type Locator, type Page } from '@playwright/test';

// The steps of someone working in the inbox, in the English console. People are named as the directory shows them.

export const dialog = (page: Page) => page.getByRole('dialog');
export const actionBar = (page: Page) => page.getByRole('toolbar', { name: 'Actions' });
export const panel = (page: Page, name: string) => page.getByRole('region', { name });
export const field = (page: Page, label: string) => page.getByRole('article').getByLabel(label, { exact: true });
export const listRow = (page: Page, title: string) => page.getByRole('row').filter({ hasText: title });

/** Types into a list that can be searched, and clicks the first entry that starts with `label`. */
export async function choose(box: Locator, label: string, typed = label) {
  await box.click();
  if (await box.isEditable()) await box.fill(typed);
  const entries = box
    .page()
    .locator('.ant-select-dropdown:visible .ant-select-item-option:not(.ant-select-item-option-disabled)');
  await entries.getByText(label, { exact: true }).first().click();
}

/** The same for a list that takes several, which stays open until it is left. */
export async function chooseSeveral(box: Locator, labels: string[]) {
  for (const label of labels) await choose(box, label);
  await box.blur();
  await expect(box.page().locator('.ant-select-dropdown:visible')).toHaveCount(0);
}

export async function switchPerson(page: Page, name: string) {
  const switcher = page.getByRole('navigation').getByRole('button', { name: 'Switch person' });
  await switcher.click();
  await choose(dialog(page).getByRole('combobox'), name);
  await expect(dialog(page)).toHaveCount(0);
  await expect(switcher).toContainText(name);
}

type Box = 'To do' | 'Doing' | 'Done' | 'Mail';

export async function openBox(page: Page, box: Box) {
  await page.getByRole('navigation').getByRole('link', { name: 'Inbox' }).click();
  await page.getByRole('tab', { name: box }).click();
  await expect(page.getByRole('tab', { name: box })).toHaveAttribute('aria-selected', 'true');
}

export async function openDocument(page: Page, box: Box, title: string) {
  await openBox(page, box);
  await page.getByRole('link', { name: title, exact: true }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

export const openTodo = (page: Page, title: string) => openDocument(page, 'To do', title);

/** Leaves the new draft open. */
export async function startDocument(page: Page, { flow, title, post }: { flow: string; title: string; post?: string }) {
  await openBox(page, 'To do');
  await page.getByRole('button', { name: 'New document' }).click();
  await dialog(page).getByRole('radio', { name: flow, exact: true }).check();
  if (post) await dialog(page).getByRole('radio', { name: post }).check();
  await dialog(page).getByRole('textbox', { name: 'Title' }).fill(title);
  await dialog(page).getByRole('button', { name: 'Start the draft' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

/** The file is stored with the next save or send. */
export async function attach(page: Page, name: string, content: string | Buffer) {
  const file = { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) };
  await page.getByRole('article').locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('listitem').filter({ hasText: name })).toContainText('Not saved yet');
}

/** Opens an action's dialog, from the bar or from its menu. */
export async function openAction(page: Page, action: string) {
  await expect(actionBar(page)).toBeVisible();
  const button = actionBar(page).getByRole('button', { name: action, exact: true });
  if (await button.isVisible()) {
    await button.click();
  } else {
    await actionBar(page).getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: action, exact: true }).click();
  }
  await expect(dialog(page)).toBeVisible();
  return dialog(page);
}

export async function confirm(page: Page, action: string, opinion?: string) {
  if (opinion) await dialog(page).getByRole('textbox', { name: 'Opinion' }).fill(opinion);
  await dialog(page).getByRole('button', { name: action, exact: true }).click();
  await expect(dialog(page)).toHaveCount(0);
}

/** Sends the open document, to all the candidates or to those in `to`. */
export async function send(
  page: Page,
  { disposal, to, opinion }: { disposal?: string; to?: string[]; opinion?: string } = {},
) {
  const sending = await openAction(page, 'Send');
  if (disposal) await sending.getByRole('radio', { name: disposal, exact: true }).check();
  if (to) {
    await sending.getByRole('button', { name: 'Select none' }).click();
    for (const name of to) await sending.getByRole('checkbox', { name }).check();
  }
  await confirm(page, 'Send', opinion);
}
