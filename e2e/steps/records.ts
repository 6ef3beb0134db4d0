import { expect } from '@playwright/test';
import { en as directoryEn } from '../../src-renderer/directory/locales/en.ts';
import { zh as directoryZh } from '../../src-renderer/directory/locales/zh.ts';
import { en as settingsEn } from '../../src-renderer/settings/locales/en.ts';
import { zh as settingsZh } from '../../src-renderer/settings/locales/zh.ts';
import { en as commonEn } from '../../src-renderer/shared/locales/en.ts';
import { zh as commonZh } from '../../src-renderer/shared/locales/zh.ts';

// The steps of an admin keeping the directory and the settings, in either language.

export const LOOKS = [
  { language: 'en', theme: 'light', d: directoryEn, s: settingsEn, common: commonEn },
  { language: 'zh', theme: 'dark', d: directoryZh, s: settingsZh, common: commonZh },
] as const;

/** Opens a screen, and gives the ways to work its tables and dialogs. */
export async function openRecords(page, common, hash) {
  await page.getByRole('navigation').locator(`a[href^="#/${hash}"]`).click();
  const dialog = page.getByRole('dialog');
  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  return {
    dialog,
    button,
    row: (text) => page.getByRole('row').filter({ hasText: text }),
    input: (label) => dialog.getByLabel(label, { exact: true }),
    async pick(input, typed, option = typed) {
      await input.fill(typed);
      await page
        .locator('.ant-select-dropdown:visible .ant-select-item-option')
        .filter({ hasText: option })
        .last()
        .click();
      await expect(page.locator('.ant-select-dropdown:visible')).toHaveCount(0);
    },
    async save(name = common.save) {
      await button(name, dialog).click();
      await expect(dialog).toBeHidden();
    },
  };
}
