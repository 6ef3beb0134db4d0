import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { BrowserWindow } from 'electron';
import { LIMITS } from '../core/limits.ts';
import { messageOf } from '../store/workspace-error.ts';
import { tell } from './dialogs.ts';
import type { ShellWords } from './words.ts';

/** The other arguments of a launch are Chromium's, or the app's own script. */
export const flowFilesAmong = (args: string[]): string[] =>
  args.filter((arg) => /\.ya?ml$/i.test(arg)).map((file) => resolve(file));

/** Flow files that the system asked the app to open, kept until the window's page is there to take them. */
export class OpenedFiles {
  readonly #window: BrowserWindow;
  readonly #words: () => ShellWords;
  readonly #waiting: string[] = [];

  constructor(window: BrowserWindow, words: () => ShellWords) {
    this.#window = window;
    this.#words = words;
  }

  add(paths: string[]): void {
    if (paths.length === 0) return;
    this.#waiting.push(...paths);
    this.#window.webContents.send('files');
  }

  async take(): Promise<Desktop.OpenedFile[]> {
    return (await Promise.all(this.#waiting.splice(0).map((path) => this.#read(path)))).flat();
  }

  /** Reads one byte past the limit, which is enough for the engine to refuse the file. */
  async #read(path: string): Promise<Desktop.OpenedFile[]> {
    try {
      return [{ name: basename(path), bytes: await buffer(createReadStream(path, { end: LIMITS.fileSize })) }];
    } catch (error) {
      const words = this.#words();
      void tell(this.#window, words, { message: words.notRead, detail: messageOf(error) });
      return [];
    }
  }
}
