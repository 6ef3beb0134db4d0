import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Words } from '../core/words.ts';
import { PASSWORD_VARIABLE } from '../store/dialects/address.ts';
import { replaceFile } from '../store/durable.ts';
import { runJob } from './database-jobs.ts';
import { enginesStopped } from './engine-supervisor.ts';
import { openRemoteWindow, remoteSession } from './remote-window.ts';
import type { Shell } from './shell.ts';
import { canonicalPath, type UserData } from './user-data.ts';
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
  readonly #remotesFile: string;

  constructor(shell: Shell, userData: UserData) {
    this.#shell = shell;
    this.#userData = userData;
    this.#remotesFile = join(userData.folder, 'remotes.json');
  }

  async list(from: WorkspaceWindow): Promise<Desktop.ConnectionList> {
    const { current, recent } = this.#shell.workspaces(from);
    const described = [current, ...recent].map(async (one) => ({ ...one, database: await databaseOf(one.path) }));
    return {
      workspaces: await Promise.all(described),
      remotes: await this.#remotes(),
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
      await this.#shell.passwords.keep(url);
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
      await passwords.keep(database);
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
    await this.#saveRemotes([...new Set([opened.origin, ...(await this.#remotes())])]);
    return 'opened';
  }

  /** Takes a workspace's folder or an engine's address off the list, with its password or sign-in. Deletes no data. */
  async forget(name: string): Promise<void> {
    const remotes = await this.#remotes();
    if (remotes.includes(name)) {
      await this.#saveRemotes(remotes.filter((origin) => origin !== name));
      await remoteSession(name).clearStorageData();
    } else if (this.#userData.recent().some(({ path }) => path === name)) {
      const database = await databaseOf(name);
      if (database) await this.#shell.passwords.forget(database);
      this.#userData.forget(name);
    }
  }

  /** The list is only a convenience, so an unreadable one counts as empty. */
  #remotes(): Promise<string[]> {
    return readFile(this.#remotesFile, 'utf8')
      .then((text) => z.array(z.string()).parse(JSON.parse(text)))
      .catch(() => []);
  }

  #saveRemotes(origins: string[]): Promise<void> {
    return replaceFile(this.#remotesFile, JSON.stringify(origins, null, 2));
  }
}
