import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Flow } from '../../core/flow/flow.ts';
import { ifPresent } from '../../store/durable.ts';
import { hashOfFile } from '../../zones/contents.ts';
import { contentPath, instanceFolder, type Site } from '../../zones/layout.ts';
import type { Stored } from './page.ts';
import type { History } from './problem.ts';

/** Checks files against their hashes. A file with several links is read once. */
export class FileChecker {
  readonly #site: Site;
  readonly #hashes = new LRUCache<string, string>({ max: 100_000 });

  constructor(site: Site) {
    this.#site = site;
  }

  async #fault(file: string, content: string): Promise<string | undefined> {
    const status = await ifPresent(stat(file, { bigint: true }));
    if (!status?.isFile()) return 'is missing';
    const key = `${status.dev} ${status.ino} ${status.mtimeNs}`;
    const hash = this.#hashes.get(key) ?? (await ifPresent(hashOfFile(file)));
    this.#hashes.set(key, hash);
    return hash === content ? undefined : 'has been altered';
  }

  /** Every version that the log names can still be opened. */
  async inStore({ instance, steps }: History): Promise<string[]> {
    const all = [...steps.flatMap(({ entry }) => entry.attachments?.added ?? []), ...instance.attachments];
    const messages: string[] = [];
    for (const { name, content } of new Map(all.map((one) => [one.content, one])).values()) {
      const file = contentPath(this.#site, content);
      const fault = await this.#fault(file, content);
      if (fault) messages.push(`the content of "${name}" ${fault}: ${file}`);
    }
    return messages;
  }

  async inZones({ instance, steps }: History, flow: Flow | undefined, { T_File, T_Queue }: Stored): Promise<string[]> {
    if (T_Queue.some(({ kind }) => kind === 'files' || kind === 'mailFiles')) return [];
    const end = steps.findLast(({ entry }) => entry.state === 'completed')?.entry.moves?.at(-1)?.status;
    const home = end !== undefined && flow?.settings(end).archive !== false ? 'archive' : 'working';
    const current = T_File.filter(({ zone }) => zone === home);
    const messages = instance.attachments
      .filter((one) => !current.some(({ name, content }) => name === one.name && content === one.content))
      .map(({ name }) => `"${name}" has not been placed in the ${home} zone`);
    for (const { zone, path, name, content } of T_File) {
      const file = join(instanceFolder(this.#site, zone, instance.id, instance.place), path);
      const fault = await this.#fault(file, content);
      if (fault) messages.push(`"${name}" in the ${zone} zone ${fault}: ${file}`);
    }
    return messages;
  }
}
