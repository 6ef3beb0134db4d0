import { expect, type Locator } from '@playwright/test';

// The steps of someone who has no mouse. None clicks, and none moves the focus other than by a key.

const MOST_PRESSES = 100;

/** Tabs forwards or backwards, as the target lies, until it has the focus. */
export async function tabTo(target: Locator) {
  await expect(target).toBeEnabled();
  const element = (await target.elementHandle())!;
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    const key = await element.evaluate((wanted) => {
      const focused = document.activeElement!;
      if (focused === wanted) return undefined;
      return focused.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
    if (!key) return;
    await target.page().keyboard.press(key);
  }
  throw new Error(`${MOST_PRESSES} presses of Tab did not reach ${target}`);
}

export async function press(target: Locator, key = 'Enter') {
  await tabTo(target);
  await target.page().keyboard.press(key);
}

export async function type(target: Locator, text: string) {
  await tabTo(target);
  await target.page().keyboard.insertText(text);
}

/** In a menu or a group of radios that has the focus. Each press is waited for, since a menu moves a frame later. */
export async function arrowTo(target: Locator) {
  const page = target.page();
  const focused = () => page.evaluateHandle(() => document.activeElement);
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    const before = await focused();
    if (await target.evaluate((wanted) => wanted === document.activeElement)) return;
    await page.keyboard.press('ArrowDown');
    await page.waitForFunction((last) => document.activeElement !== last, before);
  }
  throw new Error(`${MOST_PRESSES} presses of an arrow did not reach ${target}`);
}

export async function pickByKeys(button: Locator, entry: string) {
  const menu = button.page().getByRole('menu');
  await press(button);
  await expect(menu.getByRole('menuitem').first()).toBeFocused();
  await arrowTo(menu.getByRole('menuitem', { name: entry, exact: true }));
  await button.page().keyboard.press('Enter');
  await expect(menu).toHaveCount(0);
}
