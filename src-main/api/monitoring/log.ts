import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { LRUCache } from 'lru-cache';
import { type Logger, multistream, pino, stdTimeFunctions } from 'pino';
import { createStream, type RotatingFileStream } from 'rotating-file-stream';
import { causeOf } from '../../store/causes.ts';
import { messageOf } from '../../store/workspace-error.ts';

const OLDER_FILES = 5;
/** One cause is written once in this long, so that ten thousand failures do not wash the log away. */
const QUIET_FOR = 10_000;

/** An extension's own words may quote the fields that it was sent. */
const withoutForeignWords = (cause: string) =>
  cause.replace(/^(The extension "[^"]*")(?! answered \d+$).*/, '$1 failed');

/** JSON lines in the workspace's `logs/`. Only what is named here is written: never a command, a header or a body. */
export class Log {
  #file: { stream: RotatingFileStream; ended: Promise<void> };
  #closed = false;
  readonly #logger: Logger;
  readonly #recent = new LRUCache<string, { at: number; repeats: number }>({ max: 200 });

  /** Engines that share a folder each have a file, since only one process may rotate it. */
  constructor(dir: string, engine?: string, size: `${number}${'K' | 'M'}` = '10M') {
    const name = engine ? `engine-${engine}.log` : 'engine.log';
    const open = () => {
      const stream = createStream(name, { path: join(dir, 'logs'), size, rotate: OLDER_FILES });
      const ended = finished(stream).catch((error) => console.error(`The log cannot be written: ${error.message}`));
      return { stream, ended };
    };
    this.#file = open();
    const write = (line: string) => {
      if (this.#closed) return;
      // A stream ends at its first error, but a full disk is emptied again.
      if (this.#file.stream.errored) this.#file = open();
      this.#file.stream.write(line);
    };
    this.#logger = pino(
      { timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
      multistream([{ stream: { write } }, { stream: process.stderr, level: 'error' }]),
    );
  }

  note(message: string, figures: object = {}): void {
    this.#logger.info(figures, message);
  }

  fault(error: unknown): void {
    const cause = withoutForeignWords(causeOf(messageOf(error)));
    const last = this.#recent.get(cause);
    if (last && performance.now() - last.at < QUIET_FOR) {
      last.repeats++;
      return;
    }
    this.#recent.set(cause, { at: performance.now(), repeats: 0 });
    const { name: type, message = '', stack = '' } = error instanceof Error ? error : ({} as Partial<Error>);
    const frames = stack.replace(message, '').match(/(?<=^ {4}at ).*/gm);
    this.#logger.error({ type, frames, repeats: last?.repeats }, cause);
  }

  close(): Promise<void> {
    this.#closed = true;
    this.#file.stream.end();
    return this.#file.ended;
  }
}
