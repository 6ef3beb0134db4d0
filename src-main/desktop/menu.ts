import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { ShellWords } from './words.ts';

type Item = MenuItemConstructorOptions;
type Role = NonNullable<Item['role']> & keyof ShellWords;

export interface MenuActions {
  create(): void;
  open(path?: string): void;
  openSample(): void;
  showFolder(): void;
  backUp(): void;
  restore(): void;
}

const SEPARATOR: Item = { type: 'separator' };
const isMac = process.platform === 'darwin';

const roleItems = (words: ShellWords, ...roles: Role[]): Item[] => roles.map((role) => ({ role, label: words[role] }));

/** A single `&` in a label would mark a shortcut letter. */
const literal = (text: string) => text.replaceAll('&', '&&');

export const clipboardItems = (words: ShellWords): Item[] => roleItems(words, 'cut', 'copy', 'paste', 'selectAll');

export function buildMenu(words: ShellWords, recent: Desktop.Workspace[], actions: MenuActions): Menu {
  const roles = (...names: Role[]) => roleItems(words, ...names);
  const recentItems = recent.map(({ name, path }) => ({
    label: literal(`${name} — ${path}`),
    click: () => actions.open(path),
  }));
  const workspace: Item[] = [
    { id: 'create', label: words.newWorkspace, accelerator: 'CmdOrCtrl+Shift+N', click: () => actions.create() },
    { id: 'open', label: words.openWorkspace, accelerator: 'CmdOrCtrl+Shift+O', click: () => actions.open() },
    { label: words.openRecent, enabled: recent.length > 0, submenu: recentItems },
    { id: 'sample', label: words.openSample, click: () => actions.openSample() },
    SEPARATOR,
    { id: 'backUp', label: words.backUp, click: () => actions.backUp() },
    { id: 'restore', label: words.restore, click: () => actions.restore() },
    { label: words.showFolder, click: () => actions.showFolder() },
    SEPARATOR,
    ...(isMac ? roles('close') : roles('close', 'quit')),
  ];
  const menus: Item[] = [
    { label: words.workspaceMenu, submenu: workspace },
    { label: words.editMenu, submenu: [...roles('undo', 'redo'), SEPARATOR, ...clipboardItems(words)] },
    {
      label: words.viewMenu,
      submenu: [
        ...roles('reload'),
        SEPARATOR,
        ...roles('resetZoom', 'zoomIn', 'zoomOut'),
        SEPARATOR,
        ...roles('togglefullscreen'),
      ],
    },
  ];
  return Menu.buildFromTemplate(
    isMac
      ? [{ label: words.product, submenu: roles('about', 'hide', 'quit') }, ...menus]
      : [...menus, { label: words.helpMenu, submenu: roles('about') }],
  );
}
