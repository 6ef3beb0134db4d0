import { writeFile } from 'node:fs/promises';
import type { BrowserWindow } from 'electron';
import { messageOf } from '../store/workspace-error.ts';
import { askWhereToSave, tell } from './dialogs.ts';
import type { ShellWords } from './words.ts';

// Electron 41 never shows its print dialog on Linux: https://github.com/electron/electron/issues/50420
const hasPrintDialog = process.platform !== 'linux' || !process.versions.electron.startsWith('41.');

/** Prints the page. Where there is no way to reach a printer, Electron would do nothing, so this saves a PDF. */
export async function printPage(window: BrowserWindow, words: ShellWords): Promise<void> {
  const page = window.webContents;
  if (hasPrintDialog && (await page.getPrintersAsync()).length > 0) return page.print({ printBackground: true });

  const filters = [{ name: 'PDF', extensions: ['pdf'] }];
  const path = await askWhereToSave(window, `${page.getTitle()}.pdf`, { title: words.saveAsPdf, filters });
  if (!path) return;
  try {
    await writeFile(path, await page.printToPDF({ pageSize: 'A4', printBackground: true, preferCSSPageSize: true }));
  } catch (error) {
    await tell(window, words, { message: words.notSaved, detail: messageOf(error) });
  }
}
