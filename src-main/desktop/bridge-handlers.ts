import { ipcMain } from 'electron';
import { z } from 'zod';
import type { Connections } from './connections.ts';
import { isConsolePage } from './security.ts';
import type { Shell } from './shell.ts';
import type { WorkspaceWindow } from './workspace-window.ts';

type Handlers = {
  [Name in keyof Desktop.Calls]: (from: WorkspaceWindow, input: unknown) => ReturnType<Desktop.Calls[Name]>;
};

const newWorkspaceSchema = z.object({
  name: z.string().trim().optional(),
  owner: z.string().trim().optional(),
  database: z.string().optional(),
});
const passwordSchema = z.object({ password: z.string(), path: z.string().optional() });
const newCopySchema = z.object({ name: z.string(), size: z.int(), editing: z.boolean() });
const partSchema = z.object({ id: z.string(), bytes: z.instanceof(Uint8Array) });
const appearanceSchema = z.object({ language: z.enum(['zh', 'en']), theme: z.enum(['system', 'light', 'dark']) });

/** Answers the preload script's calls, and only from the console's own page in one of the shell's windows. */
export function serveBridge(shell: Shell, connections: Connections): void {
  function knownPath(from: WorkspaceWindow, path: unknown): string | undefined {
    const { current, recent } = shell.workspaces(from);
    const known = [current, ...recent].find((workspace) => workspace.path === path);
    if (path !== undefined && !known) throw new Error('A page may name only a recent workspace.');
    return known?.path;
  }

  const handlers: Handlers = {
    connect: async (from) => from.sendConnection(),
    print: (from) => shell.print(from),
    takeFiles: ({ files }) => files.take(),
    beginCopy: ({ copies }, copy) => copies.begin(newCopySchema.parse(copy)),
    writeCopy({ copies }, part) {
      const { id, bytes } = partSchema.parse(part);
      return copies.write(id, bytes);
    },
    endCopy: ({ copies }, id) => copies.end(z.string().parse(id)),
    readCopy: ({ copies }, id) => copies.read(z.string().parse(id)),
    dropCopy: ({ copies }, id) => copies.drop(z.string().parse(id)),
    workspaces: async (from) => shell.workspaces(from),
    create: (from, details) => shell.create(from, newWorkspaceSchema.parse(details)),
    open: (from, path) => shell.open(from, knownPath(from, path)),
    connections: (from) => connections.list(from),
    testDatabase: (_from, url) => connections.test(z.string().parse(url)),
    openWithPassword(from, details) {
      const { password, path } = passwordSchema.parse(details);
      return connections.openWithPassword(from, password, knownPath(from, path));
    },
    moveToServer: (from, url) => connections.move(from, z.string().parse(url)),
    moveProgress: async () => connections.progress,
    openRemote: (_from, address) => connections.openRemote(z.string().parse(address)),
    forget: (_from, name) => connections.forget(z.string().parse(name)),
    openSample: (from) => shell.openSample(from),
    retry: (from) => shell.retry(from),
    async setAppearance(_from, appearance) {
      const { language, theme } = appearanceSchema.parse(appearance);
      shell.setAppearance(language, theme);
    },
  };

  for (const [name, handler] of Object.entries(handlers)) {
    ipcMain.handle(name, ({ sender, senderFrame }, input: unknown) => {
      const from = shell.windowOf(sender);
      if (!from || senderFrame !== sender.mainFrame || !isConsolePage(senderFrame.url)) {
        throw new Error(`Only the console may call ${name}.`);
      }
      return handler(from, input);
    });
  }
}
