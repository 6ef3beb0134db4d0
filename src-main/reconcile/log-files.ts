import { type FileHandle, open, readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { format } from 'date-fns/format';
import { errorCode, syncFolder } from '../store/durable.ts';
import type { LogLine } from './log-reader.ts';

const NAME = /^bizlog_(\d{8})_\d{2,}\.log$/i;
const MOST_BYTES = 8 * 1024 * 1024;

/** The paths of a folder's log files, for each day, oldest day first. */
export async function logFilesIn(folder: string): Promise<string[][]> {
  const names = (await readdir(folder)).filter((name) => NAME.test(name)).sort();
  const days = Map.groupBy(names, (name) => NAME.exec(name)?.[1]);
  return [...days.values()].map((ofDay) => ofDay.map((name) => join(folder, name)));
}

export const loadFile = async (path: string): Promise<File> => new File([await readFile(path)], basename(path));

/** Never appends to a file that another process, or a failed write, may have left with half a line. */
export class LogWriter {
  readonly #folder: string;
  #file?: { handle: FileHandle; day: string; bytes: number };
  #next?: { lines: string[]; written: Promise<void> };
  #last: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Resolves once the line is on disk. Lines that arrive during one write share the next. */
  append(line: LogLine): Promise<void> {
    if (!this.#next) {
      const lines: string[] = [];
      const written = this.#last.then(() => {
        this.#next = undefined;
        return this.#write(lines.join(''));
      });
      this.#next = { lines, written };
      this.#last = written.catch(() => this.#closeFile());
    }
    // The reader takes a bare U+FFFD as a sign of another encoding.
    this.#next.lines.push(`${JSON.stringify(line).replaceAll('\uFFFD', '\\ufffd')}\n`);
    return this.#next.written;
  }

  async close(): Promise<void> {
    await this.#last;
    await this.#closeFile();
  }

  async #write(text: string): Promise<void> {
    const day = format(new Date(), 'yyyyMMdd');
    if (this.#file && (this.#file.day !== day || this.#file.bytes >= MOST_BYTES)) await this.#closeFile();
    this.#file ??= { handle: await this.#create(day), day, bytes: 0 };
    this.#file.bytes += Buffer.byteLength(text);
    await this.#file.handle.appendFile(text);
    await this.#file.handle.datasync();
  }

  async #create(day: string): Promise<FileHandle> {
    for (let number = 1; ; number++) {
      try {
        const name = `bizlog_${day}_${String(number).padStart(2, '0')}.log`;
        const handle = await open(join(this.#folder, name), 'ax', 0o640);
        await syncFolder(this.#folder);
        return handle;
      } catch (error) {
        if (errorCode(error) !== 'EEXIST') throw error;
      }
    }
  }

  async #closeFile(): Promise<void> {
    const file = this.#file;
    this.#file = undefined;
    // Whatever was acknowledged has been synced already.
    await file?.handle.close().catch(() => {});
  }
}
