import { join } from 'node:path';
import { app, type BrowserWindow, dialog, type MessageBoxOptions, type SaveDialogOptions } from 'electron';
import type { ShellWords } from './words.ts';

type Labels = Pick<SaveDialogOptions, 'title' | 'buttonLabel'>;

/** `name` is a suggestion, which a user may have typed. Undefined if the person cancels. */
export async function askWhereToSave(
  window: BrowserWindow,
  name: string,
  options?: SaveDialogOptions,
): Promise<string | undefined> {
  const defaultPath = join(app.getPath('documents'), name.replace(/[\\/:*?"<>|]/g, ' ').trim());
  const { canceled, filePath } = await dialog.showSaveDialog(window, { defaultPath, ...options });
  return canceled ? undefined : filePath;
}

export const askForNewFolder = (window: BrowserWindow, name: string, labels: Labels) =>
  askWhereToSave(window, name, { ...labels, properties: ['createDirectory'] });

export async function askForFolder(window: BrowserWindow, labels: Labels) {
  return (await dialog.showOpenDialog(window, { ...labels, properties: ['openDirectory'] })).filePaths.at(0);
}

/** An error, unless it is given another type. */
export const tell = (window: BrowserWindow, { ok }: ShellWords, box: MessageBoxOptions) =>
  dialog.showMessageBox(window, { type: 'error', buttons: [ok], ...box });
