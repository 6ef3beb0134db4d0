import { canvas, paletteItem, proof, properties, publishButton, setting } from './steps/designer.ts';
import { actionBar, dialog, field, listRow, panel } from './steps/inbox.ts';
import { arrowTo, pickByKeys, press, tabTo, type } from './steps/keyboard.ts';
import { steps, waiting } from './steps/stepper.ts';
import { expect, test } from './support/app.ts';

test('the main paths work by keyboard alone', async ({ page }) => {
  const { keyboard } = page;
  const heading = page.getByRole('heading', { level: 1 });
  const button = (name: string, within = page.getByRole('main')) => within.getByRole('button', { name, exact: true });
  const link = (name: string) => page.getByRole('main').getByRole('link', { name, exact: true });

  async function openScreen(name: string) {
    await press(page.getByRole('navigation').getByRole('link', { name }));
    await expect(heading).toHaveText(name);
    await expect(heading).toBeFocused();
  }
  async function open(title: string) {
    await press(link(title));
    await expect(heading).toHaveText(title);
  }
  async function act(action: string, opinion?: string) {
    await press(button(action, actionBar(page)));
    if (opinion) await type(dialog(page).getByRole('textbox', { name: 'Opinion' }), opinion);
    await press(button(action, dialog(page)));
    await expect(dialog(page)).toHaveCount(0);
  }
  async function become(name: string) {
    const switcher = page.getByRole('button', { name: 'Switch person' });
    await press(switcher);
    await expect(dialog(page).getByRole('combobox')).toBeFocused();
    await keyboard.insertText(name);
    await expect(page.locator('.ant-select-item-option-active')).toContainText(name);
    await keyboard.press('Enter');
    await expect(switcher).toContainText(name);
    await expect(dialog(page)).toHaveCount(0);
  }
  async function start(title: string, { isOnlyFlow = false } = {}) {
    await press(button('New document'));
    await expect(dialog(page).locator('input:focus')).toHaveCount(1);
    if (!isOnlyFlow) await arrowTo(dialog(page).getByRole('radio', { name: 'Chairs' }));
    await type(dialog(page).getByRole('textbox', { name: 'Title' }), title);
    await keyboard.press('Enter');
    await expect(page.getByRole('article')).toContainText(title);
  }

  await test.step('a dialog takes the keyboard, and gives it back', async () => {
    await openScreen('Designer');
    await press(button('New flow'));
    await expect(dialog(page).getByLabel('Name')).toBeFocused();
    await keyboard.press('Escape');
    await expect(button('New flow')).toBeFocused();
  });

  await test.step('draw a flow', async () => {
    await keyboard.press('Enter');
    await type(dialog(page).getByLabel('Name'), 'Chairs');
    await keyboard.press('Enter');
    await press(paletteItem(page, 'Task'));
    await keyboard.press('F2');
    await expect(setting(properties(page), 'Name')).toBeFocused();
    await keyboard.insertText('Review');
    await pickByKeys(button('Choose who'), 'The starter’s or sender’s manager');
    await press(paletteItem(page, 'End'));
    for (const [from, to] of [
      ['Draft', 'Review'],
      ['Review', 'End'],
    ]) {
      await press(canvas(page).getByRole('group', { name: from, exact: true }));
      await expect(properties(page).getByRole('heading', { level: 2 })).toHaveText(from);
      await pickByKeys(button('Add a disposal to…'), to);
    }
    await press(page.getByRole('radio', { name: 'Diagram' }), 'ArrowRight');
    await pickByKeys(button('Add a field'), 'Text');
    await keyboard.press('F2');
    await keyboard.insertText('Colour');
    await expect(proof(page)).toContainText('Every route was tried');
  });

  await test.step('step through it', async () => {
    await press(button('Step through'));
    await start('Trial', { isOnlyFlow: true });
    await act('Send');
    await expect(waiting(page)).toContainText('Review');
    await act('Send');
    await expect(waiting(page)).toContainText('Nothing is waiting');
    await press(steps(page).nth(2).getByRole('button'));
    await expect(waiting(page)).toContainText('Review');
  });

  await test.step('publish it', async () => {
    await press(link('Back'));
    await press(publishButton(page));
    await expect(button('Publish', dialog(page))).toBeFocused();
    await keyboard.press('Enter');
    await expect(page.getByText('Version 1, published')).toBeVisible();
  });

  await test.step('start, fill in, send and urge a document, while the gateway is down', async () => {
    await openScreen('Queues');
    await press(page.getByRole('switch', { name: 'Gateway' }), 'Space');
    await expect(page.getByRole('switch', { name: 'Gateway' })).toBeChecked();

    await openScreen('Inbox');
    await start('Forty chairs');
    await type(field(page, 'Colour'), 'Green');
    await act('Send');
    await press(page.getByRole('tab', { name: 'To do' }), 'ArrowRight');
    await keyboard.press('Enter');
    await open('Forty chairs');
    await act('Urge');
  });

  await test.step('return it, send it again, and approve it', async () => {
    const manager = await panel(page, 'Where it is now').locator('li > span').nth(1).innerText();
    await become(manager);
    await open('Forty chairs');
    await expect(page.getByRole('article')).toContainText('Green');
    await act('Return', 'Blue, please');
    await become('王芳');
    await open('Forty chairs');
    await act('Send');
    await become(manager);
    await open('Forty chairs');
    await act('Send', 'Agreed');
    await openScreen('Instances');
    await expect(listRow(page, 'Forty chairs')).toContainText('Completed');
  });

  await test.step('retry the text until it is a dead letter, and then with the gateway up', async () => {
    const entry = listRow(page, 'Forty chairs');
    const entries = panel(page, 'Entries');

    await openScreen('Queues');
    for (const minutes of [5, 10, 15]) {
      await expect(entry).toContainText(`in ${minutes} minutes`);
      await press(button('Retry', entry));
    }
    await expect(entries).toContainText('The error queues are empty');
    await tabTo(entries.getByRole('radio', { name: 'Error queues' }));
    await keyboard.press('ArrowRight');
    await expect(entry).toContainText('The gateway is down');
    await press(page.getByRole('switch', { name: 'Gateway' }), 'Space');
    await expect(page.getByRole('switch', { name: 'Gateway' })).not.toBeChecked();
    await press(button('Retry', entry));
    await expect(entry).toHaveCount(0);
    await expect(entries.getByRole('radiogroup')).not.toContainText(/\d/);
  });
});
