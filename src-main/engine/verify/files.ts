import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Flow } from '../../core/flow/flow.ts';
import { hasEnded } from '../../core/instance.ts';
import { ifPresent } from '../../store/durable.ts';
import { hashOfFile } from '../../zones/contents.ts';
import { contentPath, instanceFolder, type Site } from '../../zones/layout.ts';
import { diskIdentity } from '../../zones/place.ts';
import type { Stored } from './page.ts';
import type { FileFault, History, Problem } from './problem.ts';

export const FILE_EFFECTS = ['files', 'mailFiles'] as const;

/** Checks files against their hashes. A file with several links is read once. */
export class FileChecker {
  readonly #site: Site;
  readonly #hashes = new LRUCache<string, string>({ max: 100_000 });

  constructor(site: Site) {
    this.#site = site;
  }

  async #check(instance: string, what: string, file: Omit<FileFault, 'fault'>): Promise<Problem[]> {
    const found = (fault: FileFault['fault'], words: string): Problem[] => [
      { invariant: 6, instance, message: `${what} ${words}: ${file.path}`, file: { ...file, fault } },
    ];
    const status = statSync(file.path, { bigint: true, throwIfNoEntry: false });
    if (!status?.isFile()) return found('missing', 'is missing');
    const key = diskIdentity(status);
    const hash = this.#hashes.get(key) ?? (await ifPresent(hashOfFile(file.path)));
    this.#hashes.set(key, hash);
    return hash === file.content ? [] : found('altered', 'has been altered');
  }

  /** Every version that the log names can still be opened. */
  async inStore({ instance, steps }: History): Promise<Problem[]> {
    const all = [...steps.flatMap(({ entry }) => entry.attachments?.added ?? []), ...instance.attachments];
    const problems: Problem[] = [];
    for (const { name, content } of new Map(all.map((one) => [one.content, one])).values()) {
      const file = { zone: 'store', name, content, path: contentPath(this.#site, content) } as const;
      problems.push(...(await this.#check(instance.id, `the content of "${name}"`, file)));
    }
    return problems;
  }

  async inZones({ instance, steps }: History, flow: Flow | undefined, { T_File, T_Queue }: Stored): Promise<Problem[]> {
    if (T_Queue.some(({ kind }) => FILE_EFFECTS.some((one) => one === kind))) return [];
    const end = steps.findLast(({ entry }) => entry.state === 'completed')?.entry.moves?.at(-1)?.status;
    const archived = instance.state === 'completed' && end !== undefined && flow?.settings(end).archive !== false;
    const home = archived ? 'archive' : 'working';
    const current = T_File.filter(({ zone }) => zone === home);
    const purged = hasEnded(instance) && !archived && !T_File.some(({ zone }) => zone === home || zone === 'backup');
    const problems = (purged ? [] : instance.attachments)
      .filter((one) => !current.some(({ name, content }) => name === one.name && content === one.content))
      .map(({ name }): Problem => {
        return { invariant: 6, instance: instance.id, message: `"${name}" has not been placed in the ${home} zone` };
      });
    for (const { zone, path: below, name, content } of T_File) {
      const path = join(instanceFolder(this.#site, zone, instance.id, instance.place), below);
      problems.push(
        ...(await this.#check(instance.id, `"${name}" in the ${zone} zone`, { zone, name, content, path })),
      );
    }
    return problems;
  }
}
