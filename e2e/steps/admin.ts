import { expect, type Page } from '@playwright/test';
import { openScreen } from './designer.ts';

// The steps of an admin looking at the queues and the file zones, in the English console.

export const totalApplied = (page: Page) => page.getByRole('region', { name: 'Total applied' }).locator('strong');

export const zoneFiles = (page: Page, name: string) => page.locator('[data-entry="file"]').filter({ hasText: name });

/** Opens a zone's folders down the given line, by their real names. A folder that is alone opens by itself. */
export async function openZoneFolders(page: Page, zone: string, folders: (string | RegExp)[]) {
  await openScreen(page, 'File zones');
  await page.getByRole('radiogroup', { name: 'File zones' }).getByText(zone).click();
  let parent = page.getByRole('region', { name: zone });
  for (const name of folders) {
    const folder = parent
      .locator('> ul > li')
      .filter({ has: page.locator('> button', { hasText: name }) })
      .last();
    const button = folder.locator('> button');
    if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
    await expect(button).toHaveAttribute('aria-expanded', 'true');
    parent = folder;
  }
  return parent;
}
