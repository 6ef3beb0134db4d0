import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';

const MOST_RECENT = 10;
const recentSchema = z.array(z.object({ path: z.string(), name: z.string(), sample: z.boolean() }));

/** One spelling for a folder, however it was reached and whether or not it exists yet. */
export function canonicalPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(canonicalPath(dirname(absolute)), basename(absolute));
}

/** The user's data folder: the sample workspace, and the list of workspaces opened lately. */
export class UserData {
  readonly folder: string;
  readonly sample: string;
  readonly #recentFile: string;

  constructor(folder: string) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.folder = canonicalPath(folder);
    this.sample = join(this.folder, 'sample');
    this.#recentFile = join(this.folder, 'recent.json');
  }

  /** Newest first. The list is only a convenience, so an unreadable one counts as empty. */
  recent(): Desktop.Workspace[] {
    try {
      return recentSchema.parse(JSON.parse(readFileSync(this.#recentFile, 'utf8')));
    } catch {
      return [];
    }
  }

  remember(workspace: Desktop.Workspace): void {
    this.#save([workspace, ...this.recent().filter(({ path }) => path !== workspace.path)]);
  }

  forget(folder: string): void {
    this.#save(this.recent().filter(({ path }) => path !== folder));
  }

  #save(recent: Desktop.Workspace[]): void {
    const draft = `${this.#recentFile}.new`;
    writeFileSync(draft, JSON.stringify(recent.slice(0, MOST_RECENT), null, 2));
    renameSync(draft, this.#recentFile);
  }

  startingWorkspace(): string {
    return this.recent()[0]?.path ?? this.sample;
  }

  isUnmadeSample(path: string): boolean {
    return path === this.sample && !existsSync(path);
  }
}
