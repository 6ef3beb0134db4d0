import type { Words } from '../core/words.ts';
import { PASSWORD_VARIABLE } from '../store/dialects/address.ts';
import { canonicalPath } from '../store/paths.ts';
import { runJob } from './database-jobs.ts';
import { enginesStopped } from './engine-supervisor.ts';
import { openRemoteWindow, remoteSession } from './remote-window.ts';
import type { Shell } from './shell.ts';
import type { UserData } from './user-data.ts';
import type { WorkspaceWindow } from './workspace-window.ts';

/** The settings' schema is loaded only here, since the window waits for whatever this process loads at its start. */
async function databaseOf(path: string): Promise<string | undefined> {
  const { readSettings } = await import('../store/settings.ts');
  return (await readSettings(path).catch(() => undefined))?.database;
}

const unsound = (path: string, [first, ...more]: Words[]): Desktop.Failure => ({
  code: 'unsound',
  path,
  message: {
    en: `The copy in ${path} was made, but verifying it found ${more.length + 1} problem(s), such as: ${first?.en}. The original is still open.`,
    zh: `已在 ${path} 生成副本，但校验发现 ${more.length + 1} 个问题，例如：${first?.zh}。原工作区仍保持打开。`,
  },
});

/** What the connection manager shows and does. */
export class Connections {
  /** Of the move that is under way. */
  progress?: Desktop.MoveProgress;
  readonly #shell: Shell;
  readonly #userData: UserData;

  constructor(shell: Shell, userData: UserData) {
    this.#shell = shell;
    this.#userData = userData;
  }

  async list(from: WorkspaceWindow): Promise<Desktop.ConnectionList> {
    const { current, recent } = this.#shell.workspaces(from);
    const described = [current, ...recent].map(async (one) => ({ ...one, database: await databaseOf(one.path) }));
    return {
      workspaces: await Promise.all(described),
      remotes: this.#userData.remotes.read(),
      keyring: this.#shell.passwords.protects,
      fromEnvironment: process.env[PASSWORD_VARIABLE] !== undefined,
    };
  }

  async test(database: string): Promise<Desktop.SelfTest | Desktop.Failure> {
    const ending = await runJob({ type: 'test', database, passwords: this.#shell.passwords.all() });
    if (ending.type === 'moved') throw new Error('A test cannot move a workspace.');
    return ending.type === 'tested' ? ending.result : ending.failure;
  }

  /** The password is kept only once it has opened the workspace. */
  async openWithPassword(from: WorkspaceWindow, password: string, known?: string): Promise<Desktop.Outcome> {
    const path = known ?? (await this.#shell.askForFolder(from));
    if (!path) return 'cancelled';
    const database = await databaseOf(path);
    if (database && password) {
      const url = Object.assign(new URL(database), { password: encodeURIComponent(password) }).href;
      const ending = await runJob({ type: 'test', database: url, passwords: [] });
      if (ending.type === 'refused') return ending.failure;
      this.#shell.passwords.keep(url);
    }
    return this.#shell.open(from, path);
  }

  /** The window's engine stands still meanwhile, and goes on if the move fails. */
  async move(from: WorkspaceWindow, database: string): Promise<Desktop.Outcome> {
    const { engine } = from;
    const chosen = await this.#shell.askForNewFolder(from, engine.workspace?.name);
    if (!chosen) return 'cancelled';
    const target = canonicalPath(chosen);
    const { passwords } = this.#shell;
    engine.pause();
    try {
      await enginesStopped();
      const job = { type: 'move', source: engine.path, target, database, passwords: passwords.all() } as const;
      const ending = await runJob(job, (step) => {
        this.progress = step;
      });
      if (ending.type === 'refused') return ending.failure;
      passwords.keep(database);
      if (ending.type === 'moved' && ending.problems.length > 0) return unsound(target, ending.problems);
      const outcome = await this.#shell.open(from, target);
      // Its queue now runs on the server, and must not run here as well.
      if (outcome === 'opened') engine.stop();
      return outcome;
    } finally {
      this.progress = undefined;
      engine.resume();
    }
  }

  async openRemote(address: string): Promise<Desktop.Outcome> {
    const opened = await openRemoteWindow(address);
    if (!('origin' in opened)) return opened;
    const { remotes } = this.#userData;
    remotes.write([...new Set([opened.origin, ...remotes.read()])]);
    return 'opened';
  }

  /** Takes a workspace's folder or an engine's address off the list, with its password or sign-in. Deletes no data. */
  async forget(name: string): Promise<void> {
    const remotes = this.#userData.remotes.read();
    if (remotes.includes(name)) {
      this.#userData.remotes.write(remotes.filter((origin) => origin !== name));
      await remoteSession(name).clearStorageData();
    } else if (this.#userData.recent().some(({ path }) => path === name)) {
      const database = await databaseOf(name);
      if (database) this.#shell.passwords.forget(database);
      this.#userData.forget(name);
    }
  }
}
