import { randomUUID } from 'node:crypto';
import { appendFile, mkdtemp, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { app, type BrowserWindow, shell } from 'electron';
import { opensInOffice } from '../core/office-files.ts';
import { safeName } from '../zones/names.ts';
import { askWhereToSave } from './dialogs.ts';
import type { ShellWords } from './words.ts';

/** How a zip file, a compound file and RTF begin: all that an office suite saves. */
const OFFICE_SIGNATURES = ['504b0304', 'd0cf11e0', '7b5c7274'];

interface Copy {
  path: string;
  editing: boolean;
}

const partialOf = ({ path }: Copy) => `${path}.partial`;

/** The files that one window's page writes in parts: to where its person chose, or for them to edit. */
export class Copies {
  readonly #window: BrowserWindow;
  readonly #words: () => ShellWords;
  readonly #copies = new Map<string, Copy>();

  constructor(window: BrowserWindow, words: () => ShellWords) {
    this.#window = window;
    this.#words = words;
    // A copy that is being edited stays: it may hold work that is nowhere else.
    window.once('closed', () => {
      for (const copy of this.#copies.values()) rm(partialOf(copy), { force: true }).catch(console.error);
    });
  }

  async begin({ name, size, editing }: Desktop.NewCopy): Promise<string | undefined> {
    const path = editing ? await this.#scratchPath(safeName(name), size) : await askWhereToSave(this.#window, name);
    if (path === undefined) return undefined;
    const [id, copy] = [randomUUID(), { path, editing }];
    await writeFile(partialOf(copy), '');
    this.#copies.set(id, copy);
    return id;
  }

  write(id: string, bytes: Uint8Array): Promise<void> {
    return appendFile(partialOf(this.#get(id)), bytes);
  }

  async end(id: string): Promise<void> {
    const copy = this.#get(id);
    const file = await open(partialOf(copy), 'r+');
    const signature = Buffer.alloc(4);
    await Promise.all([file.read(signature), file.sync()]).finally(() => file.close());
    if (copy.editing && !OFFICE_SIGNATURES.includes(signature.toString('hex')))
      throw new Error(this.#words().notOffice);
    await rename(partialOf(copy), copy.path);
    if (!copy.editing) return void this.#copies.delete(id);
    const failure = await shell.openPath(copy.path);
    if (failure) throw new Error(`${this.#words().notOpened} ${failure}`);
  }

  read(id: string): Promise<Buffer<ArrayBuffer>> {
    const { path, editing } = this.#get(id);
    if (!editing) throw new Error('Only a copy that is being edited can be read.');
    return readFile(path);
  }

  /** On Windows, one that its editor still has open cannot be removed, and stays in the temporary folder. */
  async drop(id: string): Promise<void> {
    const copy = this.#get(id);
    this.#copies.delete(id);
    await rm(copy.editing ? dirname(copy.path) : partialOf(copy), { recursive: true, force: true }).catch(() => {});
  }

  #get(id: string): Copy {
    const copy = this.#copies.get(id);
    if (!copy) throw new Error('There is no such copy.');
    return copy;
  }

  async #scratchPath(name: string, size: number): Promise<string> {
    if (!opensInOffice({ name, size })) throw new Error(this.#words().notOffice);
    return join(await mkdtemp(join(app.getPath('temp'), 'liuzhuan-edit-')), name);
  }
}
