import { ipcMain } from 'electron';
import { z } from 'zod';
import { isConsolePage } from './security.ts';
import type { Shell } from './shell.ts';
import type { WorkspaceWindow } from './workspace-window.ts';

type Handlers = {
  [Name in keyof Desktop.Bridge]: (from: WorkspaceWindow, input: unknown) => ReturnType<Desktop.Bridge[Name]>;
};

const newWorkspaceSchema = z.object({ name: z.string().trim().optional(), owner: z.string().trim().optional() });
const newCopySchema = z.object({ name: z.string(), size: z.int(), editing: z.boolean() });
const partSchema = z.object({ id: z.string(), bytes: z.instanceof(Uint8Array) });
const appearanceSchema = z.object({ language: z.enum(['zh', 'en']), theme: z.enum(['system', 'light', 'dark']) });

/** Answers the preload script's calls, and only from the console's own page in one of the shell's windows. */
export function serveBridge(shell: Shell): void {
  const handlers: Handlers = {
    connect: async (from) => from.sendConnection(),
    print: (from) => shell.print(from),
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
    open(from, path) {
      const { current, recent } = shell.workspaces(from);
      const known = [current, ...recent].find((workspace) => workspace.path === path);
      if (path !== undefined && !known) throw new Error('A page may name only a recent workspace.');
      return shell.open(from, known?.path);
    },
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
