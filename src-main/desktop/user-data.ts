import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { canonicalPath } from '../store/paths.ts';
import { type Saved, savedAt } from './saved.ts';

const MOST_RECENT = 10;
const recentSchema = z.array(z.object({ path: z.string(), name: z.string(), sample: z.boolean() }));

/** The user's data folder: the sample workspace, and the workspaces and remote engines opened lately. */
export class UserData {
  readonly folder: string;
  readonly sample: string;
  /** The origins of remote engines. */
  readonly remotes: Saved<string[]>;
  readonly #recent: Saved<Desktop.Workspace[]>;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.folder = canonicalPath(folder);
    this.sample = join(this.folder, 'sample');
    this.remotes = savedAt(join(this.folder, 'remotes.json'), z.array(z.string()), []);
    this.#recent = savedAt(join(this.folder, 'recent.json'), recentSchema, []);
  }

  /** Newest first. */
  recent(): Desktop.Workspace[] {
    return this.#recent.read();
  }

  remember(workspace: Desktop.Workspace): void {
    const others = this.recent().filter(({ path }) => path !== workspace.path);
    this.#recent.write([workspace, ...others].slice(0, MOST_RECENT));
  }

  forget(folder: string): void {
    this.#recent.write(this.recent().filter(({ path }) => path !== folder));
  }

  startingWorkspace(): string {
    return this.recent()[0]?.path ?? this.sample;
  }

  isUnmadeSample(path: string): boolean {
    return path === this.sample && !existsSync(path);
  }
}
