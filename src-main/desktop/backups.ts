import { once } from 'node:events';
import { basename } from 'node:path';
import { Worker } from 'node:worker_threads';
import { lightFormat } from 'date-fns';
import type { BrowserWindow } from 'electron';
import { wordsOf } from '../core/words.ts';
import { workerPath } from '../store/paths.ts';
import type { Copied, Order } from './backup.worker.ts';
import { askForFolder, askForNewFolder, tell } from './dialogs.ts';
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
  if ('failure' in copied) {
    await tell(window, words, { message: words[`${order.job}Failed`], detail: copied.failure[language] });
    return false;
  }
  const { folder, database, damaged, unaudited } = copied.copy;
  const notes = [
    ...(database ? [] : [words.databaseApart]),
    ...(unaudited ? [words.unaudited + wordsOf(unaudited)[language]] : []),
    ...(damaged.length > 0 ? [words.damagedFiles, ...damaged.slice(0, MOST_LISTED)] : []),
  ];
  const type = notes.length > 0 ? 'warning' : 'info';
  await tell(window, words, { type, message: words[`${order.job}Done`], detail: [folder, ...notes].join('\n') });
  return true;
}

export async function backUp(window: BrowserWindow, language: Desktop.Language, from: string): Promise<void> {
  const today = lightFormat(Date.now(), 'yyyy-MM-dd');
  const to = await askForNewFolder(window, `${basename(from)} ${today}`, { title: shellWords[language].backUpTitle });
  if (to) await copy(window, language, { job: 'backUp', from, to });
}

/** Gives the folder of the new workspace. */
export async function restore(window: BrowserWindow, language: Desktop.Language): Promise<string | undefined> {
  const { restoreTitle: title, createTitle, defaultFolder } = shellWords[language];
  const from = await askForFolder(window, { title });
  const to = from && (await askForNewFolder(window, defaultFolder, { title: createTitle }));
  return from && to && (await copy(window, language, { job: 'restore', from, to })) ? to : undefined;
}
