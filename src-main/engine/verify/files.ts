import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Flow } from '../../core/flow/flow.ts';
import { hasEnded } from '../../core/instance.ts';
import type { Words } from '../../core/words.ts';
import { ifPresent } from '../../store/durable.ts';
import { hashOfFile } from '../../zones/contents.ts';
import { contentPath, instanceFolder, type Site } from '../../zones/layout.ts';
import { diskIdentity } from '../../zones/place.ts';
import type { Stored } from './page.ts';
import { type FileFault, type History, type Problem, problem, ZONE_IN_CHINESE } from './problem.ts';

export const FILE_EFFECTS = ['files', 'mailFiles'] as const;

/** Checks files against their hashes. A file with several links is read once. */
export class FileChecker {
  readonly #site: Site;
  readonly #hashes = new LRUCache<string, string>({ max: 100_000 });

  constructor(site: Site) {
    this.#site = site;
  }

  async #check(instance: string, what: Words, file: Omit<FileFault, 'fault'>): Promise<Problem[]> {
    const found = (fault: FileFault['fault'], en: string, zh: string): Problem[] => [
      problem(
        6,
        { en: `${what.en} ${en}: ${file.path}`, zh: `${what.zh}${zh}：${file.path}` },
        { instance, file: { ...file, fault } },
      ),
    ];
    const status = statSync(file.path, { bigint: true, throwIfNoEntry: false });
    if (!status?.isFile()) return found('missing', 'is missing', '已丢失');
    const key = diskIdentity(status);
    const hash = this.#hashes.get(key) ?? (await ifPresent(hashOfFile(file.path)));
    this.#hashes.set(key, hash);
    return hash === file.content ? [] : found('altered', 'has been altered', '已被改动');
  }

  /** Every version that the log names can still be opened. */
  async inStore({ instance, steps }: History): Promise<Problem[]> {
    const all = [...steps.flatMap(({ entry }) => entry.attachments?.added ?? []), ...instance.attachments];
    const problems: Problem[] = [];
    for (const { name, content } of new Map(all.map((one) => [one.content, one])).values()) {
      const file = { zone: 'store', name, content, path: contentPath(this.#site, content) } as const;
      const what = { en: `the content of "${name}"`, zh: `“${name}”的内容` };
      problems.push(...(await this.#check(instance.id, what, file)));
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
      .map(({ name }) =>
        problem(
          6,
          { en: `"${name}" has not been placed in the ${home} zone`, zh: `“${name}”尚未放入${ZONE_IN_CHINESE[home]}` },
          { instance: instance.id },
        ),
      );
    for (const { zone, path: below, name, content } of T_File) {
      const path = join(instanceFolder(this.#site, zone, instance.id, instance.place), below);
      const what = { en: `"${name}" in the ${zone} zone`, zh: `${ZONE_IN_CHINESE[zone]}中的“${name}”` };
      problems.push(...(await this.#check(instance.id, what, { zone, name, content, path })));
    }
    return problems;
  }
}
