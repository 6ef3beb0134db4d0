import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { app, BrowserWindow, Menu, nativeTheme, safeStorage, shell, type WebContents } from 'electron';
import { canonicalPath } from '../store/paths.ts';
import { backUp, restore } from './backups.ts';
import { askForFolder, askForNewFolder, tell } from './dialogs.ts';
import type { Making } from './engine-messages.ts';
import { EngineSupervisor } from './engine-supervisor.ts';
import { buildMenu } from './menu.ts';
import { Passwords } from './passwords.ts';
import { printPage } from './print.ts';
import type { UserData } from './user-data.ts';
import { shellWords } from './words.ts';
import { WorkspaceWindow } from './workspace-window.ts';

/** The app's windows, one for each open workspace, and the ways of moving between workspaces. */
export class Shell {
  readonly passwords: Passwords;
  readonly #userData: UserData;
  readonly #windows = new Set<WorkspaceWindow>();
  #language: Desktop.Language = app.getLocale().startsWith('zh') ? 'zh' : 'en';

  constructor(userData: UserData) {
    this.#userData = userData;
    this.passwords = new Passwords(userData.folder, safeStorage);
  }

  /** A launch gets a window at once, which shows the refusal if there is one. */
  launch(requested?: string): WorkspaceWindow {
    const path = canonicalPath(requested ?? this.#userData.startingWorkspace());
    const existing = this.#windowOn(path) ?? (requested ? undefined : this.#frontWindow());
    if (existing) {
      this.#revisit(existing);
      return existing;
    }
    const engine = this.#engineFor(path);
    void engine.start(this.#makingFor(path));
    // After the engine, whose start is what a launch waits for.
    this.#refreshMenu();
    return this.#addWindow(engine);
  }

  windowOf(page: WebContents): WorkspaceWindow | undefined {
    return [...this.#windows].find(({ window }) => window.webContents === page);
  }

  workspaces({ engine }: WorkspaceWindow): Awaited<ReturnType<Desktop.Api['workspaces']>> {
    const { path } = engine;
    return {
      current: engine.workspace ?? { path, name: basename(path), sample: path === this.#userData.sample },
      recent: this.#userData.recent().filter((workspace) => workspace.path !== path),
    };
  }

  askForFolder({ window }: WorkspaceWindow): Promise<string | undefined> {
    const { openTitle: title, openButton: buttonLabel } = this.#words();
    return askForFolder(window, { title, buttonLabel });
  }

  askForNewFolder({ window }: WorkspaceWindow, name?: string): Promise<string | undefined> {
    const { createTitle: title, createButton: buttonLabel, defaultFolder } = this.#words();
    return askForNewFolder(window, name || defaultFolder, { title, buttonLabel });
  }

  async create(from: WorkspaceWindow, details: Desktop.NewWorkspace): Promise<Desktop.Outcome> {
    const folder = await this.askForNewFolder(from, details.name);
    if (!folder) return 'cancelled';
    const making = { ...details, name: details.name || basename(folder) };
    const outcome = await this.#replace(from, canonicalPath(folder), making);
    if (outcome === 'opened' && details.database) this.passwords.keep(details.database);
    return outcome;
  }

  async open(from: WorkspaceWindow, known?: string): Promise<Desktop.Outcome> {
    const chosen = known ?? (await this.askForFolder(from));
    if (!chosen) return 'cancelled';
    const path = canonicalPath(chosen);
    const existing = this.#windowOn(path);
    if (!existing) return this.#replace(from, path, this.#makingFor(path));
    this.#revisit(existing);
    return 'opened';
  }

  openSample(from: WorkspaceWindow): Promise<Desktop.Outcome> {
    return this.open(from, this.#userData.sample);
  }

  async retry({ engine }: WorkspaceWindow): Promise<void> {
    if (typeof engine.state === 'object') await engine.start(this.#makingFor(engine.path));
  }

  print({ window }: WorkspaceWindow): Promise<void> {
    return printPage(window, this.#words());
  }

  setAppearance(language: Desktop.Language, theme: Desktop.Theme): void {
    nativeTheme.themeSource = theme;
    if (language === this.#language) return;
    this.#language = language;
    this.#refreshMenu();
  }

  #words = () => shellWords[this.#language];

  #makingFor(path: string): Making | undefined {
    return this.#userData.isUnmadeSample(path) ? 'sample' : undefined;
  }

  #windowOn(path: string): WorkspaceWindow | undefined {
    return [...this.#windows].find(({ engine }) => engine.path === path);
  }

  #frontWindow(): WorkspaceWindow | undefined {
    const focused = BrowserWindow.getFocusedWindow();
    return (focused && this.windowOf(focused.webContents)) ?? [...this.#windows].at(-1);
  }

  #revisit(existing: WorkspaceWindow): void {
    existing.bringToFront();
    void this.retry(existing);
  }

  #engineFor(path: string): EngineSupervisor {
    const engine = new EngineSupervisor(path, () => this.passwords.all());
    engine.on('state', async (state) => {
      if (state !== 'connected' || !engine.workspace) return;
      // The page gets its connection first.
      await setImmediate();
      try {
        this.#userData.remember(engine.workspace);
      } catch (error) {
        console.error('The list of recent workspaces could not be saved:', error);
      }
      this.#refreshMenu();
    });
    return engine;
  }

  #addWindow(engine: EngineSupervisor, bounds?: Electron.Rectangle): WorkspaceWindow {
    const added = new WorkspaceWindow(engine, this.#words, bounds);
    this.#windows.add(added);
    added.window.once('closed', () => this.#windows.delete(added));
    return added;
  }

  /** The old window goes only once the new workspace has opened, and its page may still ask to keep unsaved work. */
  async #replace({ window }: WorkspaceWindow, path: string, making?: Making): Promise<Desktop.Outcome> {
    const engine = this.#engineFor(path);
    const failure = await engine.start(making);
    if (failure) return failure;
    if (window.isDestroyed()) {
      engine.stop();
      return 'cancelled';
    }
    const added = this.#addWindow(engine, window.getNormalBounds());
    if (window.isMaximized()) added.window.maximize();
    window.close();
    return 'opened';
  }

  /** The menu has no page to show a refusal in, so it uses a message box. */
  async #fromMenu(action: (from: WorkspaceWindow) => Promise<Desktop.Outcome>): Promise<void> {
    const from = this.#frontWindow();
    if (!from) return;
    const outcome = await action(from);
    if (typeof outcome === 'string' || from.window.isDestroyed()) return;
    const words = this.#words();
    await tell(from.window, words, { message: words.refused, detail: outcome.message[this.#language] });
  }

  #refreshMenu(): void {
    const menu = buildMenu(this.#words(), this.#userData.recent(), {
      create: () => this.#fromMenu((from) => this.create(from, {})),
      open: (path) => this.#fromMenu((from) => this.open(from, path)),
      openSample: () => this.#fromMenu((from) => this.openSample(from)),
      backUp: () => {
        const front = this.#frontWindow();
        if (front) void backUp(front.window, this.#language, front.engine.path);
      },
      restore: () =>
        this.#fromMenu(async (from) => {
          const restored = await restore(from.window, this.#language);
          return restored ? this.open(from, restored) : 'cancelled';
        }),
      showFolder: () => {
        const front = this.#frontWindow();
        if (front) shell.showItemInFolder(front.engine.path);
      },
    });
    Menu.setApplicationMenu(menu);
  }
}
