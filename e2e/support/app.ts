import { once } from 'node:events';
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { electronFlags } from '../../scripts/lib/electron.js';
import { start, succeed } from './processes.ts';
import { openDisplay } from './setup.ts';

export const built = (file: string) => resolve(process.env.LIUZHUAN_OUT ?? 'out', 'main', file);

/** A click aimed at a menu or a dialog that is still growing can miss. A window may also close before it is asked. */
const holdStill = (page: Page) => page.emulateMedia({ reducedMotion: 'reduce' }).catch(() => {});

export interface LaunchOptions {
  /** The system's locale. */
  language: 'zh' | 'en';
  /** The system's colour scheme. */
  theme: 'light' | 'dark';
  /** Without one: the workspace opened last, or at first a new sample. */
  workspace?: string;
}

/** The real desktop app, on a data folder of its own. */
export class App {
  /** A temporary folder for the test's own files. */
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'liuzhuan-e2e-')));
  readonly dataFolder = join(this.folder, 'data');
  readonly samplePath = join(this.dataFolder, 'sample');
  /** What the pages logged as errors. The test fails unless this is empty at its end. */
  readonly errors: string[] = [];
  electron!: ElectronApplication;
  /** The newest window. A restart or a change of workspace replaces it. */
  page!: Page;
  #options: LaunchOptions;
  #running = false;

  constructor(options: LaunchOptions) {
    this.#options = options;
  }

  get env() {
    const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
    return { ...env, LIUZHUAN_DATA: this.dataFolder, LANGUAGE: this.#options.language === 'zh' ? 'zh_CN' : 'en_US' };
  }

  /** Saves the app the seconds that making its own takes. */
  copySample() {
    cpSync(process.env.LIUZHUAN_TEST_SAMPLE!, this.samplePath, { recursive: true, preserveTimestamps: true });
  }

  /** Runs a command that must succeed, and gives what it printed. */
  liuzhuan(...args: string[]) {
    return succeed(process.execPath, [built('cli.js'), ...args], { env: this.env });
  }

  /** Starts `liuzhuan serve` on a free port. The caller stops it. */
  serve(workspace: string) {
    const args = [built('cli.js'), 'serve', '--port', '0', '--workspace', workspace];
    return start(process.execPath, args, { env: this.env });
  }

  async launch(changes: Partial<LaunchOptions> = {}) {
    this.#options = { ...this.#options, ...changes };
    const { language, theme, workspace } = this.#options;
    const locale = `--lang=${language === 'zh' ? 'zh-CN' : 'en-US'}`;
    this.electron = await _electron.launch({
      executablePath: process.env.LIUZHUAN_TEST_ELECTRON,
      args: [...electronFlags, built('desktop.js'), locale, ...(workspace ? [`--workspace=${workspace}`] : [])],
      env: this.env,
      colorScheme: theme,
    });
    this.#running = true;
    this.electron.process().once('exit', () => {
      this.#running = false;
    });
    const context = this.electron.context();
    context.on('weberror', (error) => this.errors.push(error.error().stack ?? String(error.error())));
    context.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    // The app answers `beforeunload` with a dialog of its own, which Playwright must leave alone.
    context.on('dialog', () => {});
    this.electron.on('window', (page) => {
      this.page = page;
      void holdStill(page);
    });
    this.page = await this.electron.firstWindow();
    await holdStill(this.page);
    await this.resize(1280, 720);
    await this.page.waitForLoadState();
    // The page learns its new size later, and a click in between lands where a button used to be.
    await expect.poll(() => this.page.evaluate(() => innerWidth)).toBe(1280);
    return this.page;
  }

  async resize(width: number, height: number) {
    const window = await this.electron.browserWindow(this.page);
    await window.evaluate((it, size) => it.setContentSize(size.width, size.height), { width, height });
  }

  /** Closes every window, unsaved edits or not, and waits for the app to stop by itself. */
  async close() {
    if (!this.#running) return;
    const exited = once(this.electron.process(), 'exit');
    await this.electron.evaluate(({ BrowserWindow }) => {
      setImmediate(() => {
        for (const window of BrowserWindow.getAllWindows()) window.destroy();
      });
    });
    expect(await exited).toEqual([0, null]);
  }

  async restart(changes: Partial<LaunchOptions> = {}) {
    await this.close();
    return this.launch(changes);
  }

  /** A window with no preload script, in a session of its own, is a plain browser. */
  async browse(link: string, partition: string) {
    const opened = this.electron.waitForEvent('window');
    await this.electron.evaluate(
      ({ BrowserWindow }, { link, partition }) => {
        const window = new BrowserWindow({ width: 1280, height: 720, webPreferences: { partition } });
        window.webContents.removeAllListeners('will-frame-navigate');
        void window.loadURL(link);
      },
      { link, partition },
    );
    return opened;
  }

  enginePids() {
    return this.electron.evaluate(({ app }) =>
      app
        .getAppMetrics()
        .filter(({ name }) => name === 'Liuzhuan Engine')
        .map(({ pid }) => pid),
    );
  }

  /** Makes the system's open and save dialogs answer with this path. */
  async chooseInDialogs(path: string) {
    await this.electron.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    }, path);
  }

  /** Runs `trigger`, saves the download that it starts, and returns the file's path. */
  async download(trigger: () => Promise<unknown>) {
    const folder = mkdtempSync(join(this.folder, 'download-'));
    const download = await this.electron.evaluateHandle(({ session }, into) => {
      const saved = new Promise<string>((done, failed) => {
        session.defaultSession.once('will-download', (_event, item) => {
          item.setSavePath(`${into}/${item.getFilename()}`);
          item.once('done', (_done, state) =>
            state === 'completed' ? done(item.getSavePath()) : failed(new Error(state)),
          );
        });
      });
      return { saved };
    }, folder);
    await trigger();
    return download.evaluate(({ saved }) => saved);
  }
}

/** `app` is launched, and `page` is its first window. `idleApp` is the same app before its launch. */
export const test = base.extend<LaunchOptions & { idleApp: App; app: App }, { display: undefined }>({
  display: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const close = await openDisplay();
      await use(undefined);
      close();
    },
    { scope: 'worker', auto: true },
  ],
  language: ['en', { option: true }],
  theme: ['light', { option: true }],
  workspace: [undefined, { option: true }],

  idleApp: async ({ language, theme, workspace }, use, testInfo) => {
    const app = new App({ language, theme, workspace });
    await use(app);
    if (testInfo.status !== testInfo.expectedStatus) {
      await app.page?.screenshot({ path: testInfo.outputPath('failure.png'), timeout: 5000 }).catch(() => {});
    }
    await app.close();
    rmSync(app.folder, { recursive: true, force: true, maxRetries: 5 });
    expect(app.errors, 'errors in the console of the page').toEqual([]);
  },
  app: async ({ idleApp }, use) => {
    idleApp.copySample();
    await idleApp.launch();
    await use(idleApp);
  },
  page: ({ app }, use) => use(app.page),
});

export { expect };
