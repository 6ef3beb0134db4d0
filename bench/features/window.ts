import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { openScreen } from '../../e2e/steps/designer.ts';
import { choose, dialog, openAction, openTodo } from '../../e2e/steps/inbox.ts';
import type { App } from '../../e2e/support/app.ts';
import { savedDump } from './command-line.ts';
import { CIRCULATED } from './http.ts';
import { bpmn, COMPANY, descriptor, flowFile, staffList } from './inputs.ts';
import { ABSENT, type Trial } from './trial.ts';

const PATIENCE = 120_000;
const POLL = 15;

/** Playwright's own waits look only twice a second once they have lasted a while. */
async function until(locator: Locator, shown = true) {
  for (const began = performance.now(); (await locator.first().isVisible()) !== shown; await sleep(POLL))
    assert(performance.now() - began < PATIENCE, `${locator} is ${shown ? 'not' : 'still'} there`);
}

/** Each measurement is from a click, a key or a dropped file to the result on the page. */
export async function inWindow(trial: Trial, app: App): Promise<void> {
  const { sizes } = trial;
  const page = await app.launch({ workspace: trial.workspace });
  page.setDefaultTimeout(PATIENCE);
  const time = trial.timer('window');
  const button = (name: string | RegExp) => page.locator('button:enabled').filter({ hasText: name }).last();
  const press = async (name: string | RegExp) => {
    await until(button(name));
    await button(name).dispatchEvent('click');
  };
  const drop = (paths: string | string[]) => page.locator('main input[type=file]').last().setInputFiles(paths);
  const rows = page.locator('.ant-table-row');
  const step = (feature: Parameters<typeof time>[0], act: () => Promise<unknown>, result: Locator, shown = true) =>
    time(feature, () => act().then(() => until(result, shown)));
  const tab = (name: string) => page.getByRole('tab', { name, exact: true }).dispatchEvent('click');
  async function open(screen: string, name?: string) {
    await openScreen(page, 'Inbox');
    await until(page.getByRole('tab', { name: 'To do' }));
    await openScreen(page, screen);
    if (name) await tab(name);
  }

  await until(rows);
  await time('Stuck list', async () => {
    await openScreen(page, 'Operations');
    await until(page.getByText('has waited at'));
  });
  for (const [feature, box] of [
    ['Search, a word that matches nothing', page.getByRole('searchbox')],
    ['Search, a value in any field', page.getByLabel('Value, or >5000')],
  ] as const) {
    await tab('Search');
    await until(box);
    await until(rows);
    await step(feature, () => box.fill(ABSENT), page.getByText('No document matches'));
    await box.clear();
    await until(rows);
  }
  await step('Heat map', () => tab('Heat map'), page.locator('.ops-heat .status-box'));

  await open('Settings', 'Workspace');
  await until(button('Check now'));
  await step('Verify', () => press('Check now'), page.getByText('and nothing is wrong'));
  await app.chooseInDialogs(join(trial.folder, 'backup from the menu'));
  const told = await time('Backup', () =>
    app.electron.evaluate(
      ({ dialog, Menu }) =>
        new Promise((resolve) => {
          Object.assign(dialog, { showMessageBox: async (_: unknown, box: object) => resolve(box) });
          Menu.getApplicationMenu()?.getMenuItemById('backUp')?.click();
        }),
    ),
  );
  assert.partialDeepStrictEqual(told, { type: 'info' });

  await open('Operations', 'Migration');
  await until(button('Migrate'));
  await time('Migration to a new flow version', async () => {
    await press('Migrate');
    await dialog(page).getByLabel('Reason', { exact: true }).fill('A new version');
    await press('Apply');
    await until(page.getByText('Every unended instance is on its current version'));
  });

  await openTodo(page, CIRCULATED);
  const readers = (await openAction(page, 'Circulate')).getByRole('combobox');
  await choose(readers, COMPANY);
  await readers.blur();
  await step('Circulation', () => press('Circulate'), dialog(page), false);

  await open('Designer');
  const flow = await trial.saved(flowFile('drawn', sizes.statuses));
  await step(
    'Proof, with the directory growing too',
    () => page.getByLabel('Flow file').setInputFiles(flow),
    page.getByText('Every route was tried'),
  );
  // It can be over between two looks, so it is watched from within the page.
  await time('Layout', () =>
    button('Arrange').evaluate(
      (arrange: HTMLElement) =>
        new Promise((drawn) => {
          let began = false;
          new MutationObserver(() => {
            if (arrange.matches('.ant-btn-loading')) began = true;
            else if (began) requestAnimationFrame(drawn);
          }).observe(arrange, { attributes: true });
          arrange.click();
        }),
    ),
  );

  for (const [feature, file] of [
    ['Import, OSWorkflow', descriptor(sizes.steps)],
    ['Import, BPMN', bpmn(sizes.steps)],
  ] as const) {
    const path = await trial.saved(file);
    await open('Import', 'Workflows');
    await step(feature, () => drop(path), page.locator('.status-box'));
  }
  for (const format of ['csv', 'xlsx'] as const) {
    const path = await trial.saved(await staffList(sizes.people, format, trial.next()));
    await open('Import', 'People');
    await until(page.locator('.lz-import'));
    await time(format === 'csv' ? 'Import, staff CSV' : 'Import, staff XLSX', async () => {
      await drop(path);
      await press(/^Import$/);
      await until(page.locator('.lz-import'), false);
    });
  }
  const { paths } = await savedDump(trial);
  await open('Import', 'OSWorkflow data');
  await until(page.getByText('Or read a database'));
  await time('Import, OSWorkflow data', async () => {
    await drop(paths);
    await until(page.getByText('This is a preview'));
    await press(/^Import$/);
    await until(page.getByText('The import has finished'));
  });
}
