import { join } from 'node:path';
import { BrowserWindow, dialog, Menu, nativeTheme, type Rectangle, screen } from 'electron';
import { resourcePath } from '../store/paths.ts';
import { Copies } from './copies.ts';
import { deadLetterNotifier } from './dead-letters.ts';
import type { EngineSupervisor } from './engine-supervisor.ts';
import { clipboardItems } from './menu.ts';
import { OpenedFiles } from './opened-files.ts';
import { CONSOLE_URL } from './security.ts';
import type { ShellWords } from './words.ts';

export const iconPath = (): string => resourcePath('icons', 'icon.png');

function defaultSize() {
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(width, 1440), height: Math.min(height, 900) };
}

/** A window on one workspace. Its engine stops when it closes. */
export class WorkspaceWindow {
  readonly engine: EngineSupervisor;
  readonly window: BrowserWindow;
  readonly copies: Copies;
  readonly files: OpenedFiles;

  constructor(engine: EngineSupervisor, words: () => ShellWords, bounds?: Rectangle) {
    this.engine = engine;
    this.window = new BrowserWindow({
      ...(bounds ?? defaultSize()),
      minWidth: 960,
      minHeight: 600,
      title: words().product,
      icon: iconPath(),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#131819' : '#f4f2ed',
      webPreferences: {
        preload: join(import.meta.dirname, '../preload/preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    const { window } = this;
    const page = window.webContents;
    this.copies = new Copies(window, words);
    this.files = new OpenedFiles(window, words);

    engine.on('state', () => this.sendConnection());
    const notify = deadLetterNotifier(words, () => {
      if (window.isDestroyed()) return;
      this.bringToFront();
      void page.executeJavaScript("location.hash = '#/queues'");
    });
    engine.on('dead', (count) => notify(count, engine.workspace?.name));
    window.once('closed', () => engine.stop());
    page.on('context-menu', (_event, { isEditable, selectionText }) => {
      const items = clipboardItems(words()).filter(({ role }) => isEditable || (role === 'copy' && selectionText));
      if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
    });
    page.on('will-prevent-unload', (event) => {
      const { unsaved: message, unsavedDetail: detail, stay, leave } = words();
      const choice = dialog.showMessageBoxSync(window, {
        type: 'question',
        message,
        detail,
        buttons: [stay, leave],
        cancelId: 0,
      });
      // Preventing this event overrules the page.
      if (choice === 1) event.preventDefault();
    });
    page.on('render-process-gone', async (_event, { reason }) => {
      if (reason === 'clean-exit') return;
      const { pageCrashed: message, pageCrashedDetail: detail, reload, close } = words();
      const { response } = await dialog.showMessageBox(window, {
        type: 'error',
        message,
        detail,
        buttons: [reload, close],
      });
      if (window.isDestroyed()) return;
      if (response === 0) page.reload();
      else window.destroy();
    });
    // A load is cut short when the window closes first, which is no fault.
    window.loadURL(CONSOLE_URL).catch((error) => window.isDestroyed() || console.error(error));
  }

  sendConnection(): void {
    if (this.window.isDestroyed() || this.window.webContents.isCrashed()) return;
    const port = this.engine.connect();
    this.window.webContents.postMessage('connection', this.engine.state, port ? [port] : []);
  }

  bringToFront(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
    this.window.focus();
  }
}
