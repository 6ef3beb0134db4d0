import { hash } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { inputError } from '../../core/input/error.ts';
import { keySchema } from '../../core/names.ts';
import { WordedError } from '../../core/words.ts';
import { ifPresent, makeFolder, replaceFile } from '../../store/durable.ts';
import { dataFolder } from '../../store/paths.ts';
import { type Module, timeLimitSchema } from './schema.ts';

const SUFFIX = '.mjs';
const trustSchema = z.object({ sha256: z.string(), timeLimit: timeLimitSchema });

export interface TrustedModule {
  name: string;
  source: string;
  timeLimit: number;
}

/**
 * A workspace's JavaScript modules. The files travel with the workspace. Trust in them does not: it is kept in the
 * user's own data folder, for one file's hash in the workspace that has this fingerprint.
 */
export class Modules {
  readonly #folder: string;
  readonly #trustFolder: string;

  constructor(dir: string, fingerprint: string) {
    this.#folder = join(dir, 'extensions');
    this.#trustFolder = join(dataFolder(), 'trusted-modules', fingerprint);
  }

  async list(): Promise<Module[]> {
    const files = (await ifPresent(readdir(this.#folder))) ?? [];
    const names = files.filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
    const found = await Promise.all(names.sort().map((name) => this.#read(name)));
    return found.flatMap((one) => one?.module ?? []);
  }

  /** Undefined where none is installed under that name. Throws for one that is off. */
  async load(name: string): Promise<TrustedModule | undefined> {
    const found = await this.#read(name);
    if (!found) return undefined;
    const { state, timeLimit } = found.module;
    if (state === 'trusted') return { name, source: found.source, timeLimit: timeLimitSchema.parse(timeLimit) };
    const [en, zh] =
      state === 'changed'
        ? ['its file has changed', '其文件已被改动']
        : ['it is not trusted in this copy of the workspace', '它在工作区的这份副本中未被信任'];
    const [file, trust] = [this.#file(name), `liuzhuan extension trust ${name}`];
    throw new WordedError(
      `is off because ${en}; read ${file}, then run "${trust}"`,
      `已停用，因为${zh}。请先阅读 ${file}，再运行“${trust}”`,
    );
  }

  /** Whoever installs a module vouches for it. */
  async install(name: string, source: string, timeLimit?: number): Promise<void> {
    if (!keySchema.safeParse(name).success) {
      throw inputError(
        `"${name}" cannot name an extension: use letters, digits, "_" and "-"`,
        `“${name}”不能用作扩展名称`,
      );
    }
    await makeFolder(this.#folder);
    await replaceFile(this.#file(name), source);
    await this.trust(name, timeLimit);
  }

  async trust(name: string, timeLimit?: number): Promise<void> {
    const module = await this.#need(name);
    const trust = trustSchema.parse({ sha256: module.sha256, timeLimit: timeLimit ?? module.timeLimit });
    await makeFolder(this.#trustFolder);
    await replaceFile(this.#trustFile(name), JSON.stringify(trust));
  }

  async remove(name: string): Promise<void> {
    await this.#need(name);
    await rm(this.#trustFile(name), { force: true });
    await rm(this.#file(name));
  }

  #file(name: string): string {
    return join(this.#folder, name + SUFFIX);
  }

  #trustFile(name: string): string {
    return join(this.#trustFolder, `${name}.json`);
  }

  async #need(name: string): Promise<Module> {
    const found = await this.#read(name);
    if (!found) throw inputError(`no module "${name}" is installed`, `没有安装名为“${name}”的模块`);
    return found.module;
  }

  async #read(name: string): Promise<{ module: Module; source: string } | undefined> {
    const bytes = keySchema.safeParse(name).success ? await ifPresent(readFile(this.#file(name))) : undefined;
    if (!bytes) return undefined;
    const sha256 = hash('sha256', bytes);
    const recorded = await ifPresent(readFile(this.#trustFile(name), 'utf8'));
    const trust = recorded === undefined ? undefined : trustSchema.parse(JSON.parse(recorded));
    const state = !trust ? 'untrusted' : trust.sha256 === sha256 ? 'trusted' : 'changed';
    return { module: { name, state, sha256, timeLimit: trust?.timeLimit }, source: bytes.toString() };
  }
}
