import { once } from 'node:events';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';
import { lightFormat } from 'date-fns';
import { type BrowserWindow, dialog } from 'electron';
import { wordsOf } from '../core/words.ts';
import { workerPath } from '../store/paths.ts';
import type { Copied, Order } from './backup.worker.ts';
import { suggestedPath } from './suggested-path.ts';
import { shellWords } from './words.ts';

/** Above 1, the bar on the taskbar's button shows that work is going on, without a measure. */
const BUSY = 2;
const MOST_LISTED = 10;

/** Copies on a thread of its own, then says how it went. True if the folder was made. */
async function copy(window: BrowserWindow, language: Desktop.Language, order: Order): Promise<boolean> {
  const words = shellWords[language];
  window.setProgressBar(BUSY);
  const worker = new Worker(workerPath(import.meta.url, 'backup'), { workerData: order });
  const [copied] = (await once(worker, 'message')) as [Copied];
  if (window.isDestroyed()) return false;
  window.setProgressBar(-1);
  const tell = (type: 'error' | 'warning' | 'info', message: string, lines: string[]) =>
    dialog.showMessageBox(window, { type, message, detail: lines.join('\n'), buttons: [words.ok] });
  if ('failure' in copied) {
    await tell('error', words[`${order.job}Failed`], [copied.failure[language]]);
    return false;
  }
  const { folder, database, damaged, unaudited } = copied.copy;
  const notes = [
    ...(database ? [] : [words.databaseApart]),
    ...(unaudited ? [words.unaudited + wordsOf(unaudited)[language]] : []),
    ...(damaged.length > 0 ? [words.damagedFiles, ...damaged.slice(0, MOST_LISTED)] : []),
  ];
  await tell(notes.length > 0 ? 'warning' : 'info', words[`${order.job}Done`], [folder, ...notes]);
  return true;
}

async function askForNewFolder(window: BrowserWindow, title: string, name: string): Promise<string | undefined> {
  const options = { title, defaultPath: suggestedPath(name), properties: ['createDirectory' as const] };
  const { canceled, filePath } = await dialog.showSaveDialog(window, options);
  return canceled ? undefined : filePath;
}

export async function backUp(window: BrowserWindow, language: Desktop.Language, from: string): Promise<void> {
  const today = lightFormat(Date.now(), 'yyyy-MM-dd');
  const to = await askForNewFolder(window, shellWords[language].backUpTitle, `${basename(from)} ${today}`);
  if (to) await copy(window, language, { job: 'backUp', from, to });
}

/** Gives the folder of the new workspace. */
export async function restore(window: BrowserWindow, language: Desktop.Language): Promise<string | undefined> {
  const { restoreTitle: title, createTitle, defaultFolder } = shellWords[language];
  const [from] = (await dialog.showOpenDialog(window, { title, properties: ['openDirectory'] })).filePaths;
  const to = from && (await askForNewFolder(window, createTitle, defaultFolder));
  return from && to && (await copy(window, language, { job: 'restore', from, to })) ? to : undefined;
}
