import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';

const ROOT = join(import.meta.dirname, '../..');

/** The engine as one bundle, which starts in a third of the time that its sources take. */
export async function bundleEngine() {
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  const outDir = mkdtempSync(join(ROOT, 'out', 'campaign-'));
  const workers = globSync(join(ROOT, 'src-main/{api,engine}/**/*.worker.ts'));
  const input = Object.fromEntries(workers.map((file) => [basename(file, '.ts'), file]));
  await build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true, external: ['better-sqlite3', 'tedious', 'exceljs', 'nodemailer'] },
    build: {
      ssr: true,
      outDir,
      rolldownOptions: {
        input: { ...input, serve: join(import.meta.dirname, 'serve.testing.ts') },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  return { folder: outDir, remove: () => rmSync(outDir, { recursive: true, force: true }) };
}

/** `liuzhuan serve` on one workspace, started again and again. */
export class EngineProcess {
  /** Defined while it serves. */
  url;
  /** What all its lives have written to stderr. */
  errors = '';
  /** Its status, if it has ended without being told to. */
  died;
  loaded = false;
  #bundle;
  #env;
  #child;
  #ended;

  constructor(bundle, env) {
    this.#bundle = bundle;
    this.#env = { ...process.env, ...env, NODE_COMPILE_CACHE: join(bundle.folder, 'cache') };
  }

  get pid() {
    return this.#child?.pid;
  }

  start() {
    assert(!this.#child, 'it is running already');
    const child = spawn(process.execPath, [join(this.#bundle.folder, 'serve.js'), 'serve', '--port', '0'], {
      env: this.#env,
    });
    Object.assign(this, { loaded: false, died: undefined });
    this.#child = child;
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      output += text;
      this.loaded = true;
      if (!child.killed) this.url = output.match(/http:\S+(?=\n)/)?.[0];
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.errors += text;
    });
    this.#ended = once(child, 'close').then(([status, signal]) => {
      this.url = undefined;
      if (!child.killed) this.died = signal ?? status;
      return signal ?? status;
    });
  }

  /** Gives the signal or status that it ended with. */
  async end(signal = 'SIGKILL') {
    this.url = undefined;
    this.#child?.kill(signal);
    const ending = await this.#ended;
    this.#child = undefined;
    this.died = undefined;
    return ending;
  }
}
