import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { type AnyCommand, isSystemCommand } from '../../core/command.ts';
import { actsOnItem, impliedItem } from '../../core/tree/held.ts';
import { workItems } from '../../core/tree/waits.ts';
import { DatabaseAway } from '../../store/dialects/dialect.ts';
import type { FamilyRows } from '../../store/family-rows.ts';
import { dataFolder } from '../../store/paths.ts';
import { type Spooled, SpoolFile } from '../../store/spool-file.ts';
import { type Answer, type Caller, digestOf, Unavailable } from '../answer.ts';
import { type Context, readRows, worldOf } from '../context.ts';
import type { StoredCommand } from '../job.ts';
import type { CommandLoop } from '../loop.ts';

const AT_ONCE = 256;
const LOOK_EVERY = 500;

export const isOutage = (error: unknown): boolean =>
  error instanceof DatabaseAway || (error instanceof Unavailable && error.cause instanceof DatabaseAway);

/** The work item that a command meant when it was sent, though other engines may have moved the document since. */
function itemMeant(context: Context, rows: FamilyRows, { command, caller }: StoredCommand, at: number) {
  if (isSystemCommand(command) || command.item !== undefined || !actsOnItem(command)) return undefined;
  const instance = command.instance === undefined ? undefined : rows.instance(command.instance);
  if (!instance) return undefined;
  const held = impliedItem(instance, command, worldOf(context, rows, at, caller));
  if (workItems(instance).some(({ id, since }) => id === held && since <= at)) return held;
  const holders = [command.actor, ...context.catalog.directory.principalsOf(command.actor, at)];
  let meant = held;
  for (let step = instance.revision; step > 0; step--) {
    const { entry, record } = rows.step(instance.id, step);
    if (entry.at <= at) break;
    const closed = record.items?.find(([, person]) => holders.includes(person));
    if (closed) meant = `${instance.id}.${closed[0]}`;
  }
  return meant;
}

/** Stands before the command loop, and keeps on this machine's disk what arrives while the database is away. */
export class Spool {
  readonly #context: Context;
  readonly #loop: CommandLoop;
  readonly #file: SpoolFile;
  readonly #timer: NodeJS.Timeout;
  #group?: { commands: Spooled[]; digests: Promise<string[]> };
  #draining?: Promise<void>;
  #looking?: Promise<void>;
  #away = false;
  #closed = false;

  constructor(context: Context, loop: CommandLoop, workspace: number) {
    this.#context = context;
    this.#loop = loop;
    const file = join(dataFolder(), 'spool', `${workspace}.db`);
    this.#file = new SpoolFile(file, context.workspace.settings.maxSpoolBytes);
    // It also finds what another engine on this machine spooled before it died.
    this.#timer = setInterval(() => this.drain().catch(context.report), LOOK_EVERY).unref();
  }

  async submit(command: AnyCommand, caller: Caller, respondAsync: boolean): Promise<Answer> {
    if (this.#closed) throw new Unavailable('it is not running');
    const at = this.#context.clock.now();
    try {
      if (!this.#away) {
        await this.#drainFirst();
        return await this.#loop.submit(command, caller, respondAsync);
      }
    } catch (error) {
      if (!isOutage(error)) throw error;
      this.#away = true;
    }
    return this.#keep(command, caller, at);
  }

  /** Those that arrive in one turn of the event loop share one look at the file, which other engines may have added to. */
  #drainFirst(): Promise<void> {
    this.#looking ??= nextTurn().then(() => {
      this.#looking = undefined;
      if (this.#closed) throw new Unavailable('it is not running');
      return this.#group || this.#file.first(1).length > 0 ? this.drain() : undefined;
    });
    return this.#looking;
  }

  /** Resolves once the commands that have arrived are with the loop, or have been told why not. */
  async passOn(): Promise<void> {
    await this.#looking?.catch(() => {});
  }

  /** Resolves once the spool is empty. Rejects while the database is away. */
  drain(): Promise<void> {
    this.#draining ??= this.#storeAll().finally(() => {
      this.#draining = undefined;
    });
    return this.#draining;
  }

  /** Call it once the loop has answered all that it took. */
  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#timer);
    await Promise.allSettled([this.#draining, this.#group?.digests]);
    this.#file.close();
  }

  /** Those that arrive in one turn of the event loop share one flush. */
  async #keep(command: AnyCommand, caller: Caller, at: number): Promise<Answer> {
    if (!this.#group) {
      const commands: Spooled[] = [];
      const digests = nextTurn().then(() => {
        this.#group = undefined;
        return this.#file.add(commands);
      });
      this.#group = { commands, digests };
    }
    const { commands, digests } = this.#group;
    const digest = digestOf(command);
    const body = JSON.stringify({ command, caller } satisfies StoredCommand);
    const index = commands.push({ caller: caller.id, id: command.id, digest, at, body }) - 1;
    const kept = await digests.catch((error) => {
      throw new Unavailable(`its database is away, and its spool can take no more (${error.message})`);
    });
    return { result: kept[index] === digest ? 'spooled' : 'conflict' };
  }

  /** A command leaves the spool only after the database has it. Its id keeps it from being stored twice. */
  async #storeAll(): Promise<void> {
    while (!this.#closed) {
      await this.#group?.digests.catch(() => {});
      const page = this.#file.first(AT_ONCE);
      const last = page.at(-1);
      if (!last) break;
      await this.#store(page).catch((error) => {
        this.#away = isOutage(error);
        throw error;
      });
      this.#file.removeUpTo(last.position);
      this.#away = false;
    }
    this.#away = false;
  }

  async #store(page: Spooled[]): Promise<void> {
    const context = this.#context;
    const pinned = await readRows(context, async (rows) => {
      const all: (StoredCommand & { item?: string })[] = [];
      for (const { body, at } of page) {
        const stored: StoredCommand = JSON.parse(body);
        // A document that cannot be read fails its own command, in the loop, and must not block the spool.
        const item = await rows
          .run(() => itemMeant(context, rows, stored, at))
          .catch((error) => (isOutage(error) ? Promise.reject(error) : undefined));
        all.push({ ...stored, item });
      }
      return all;
    });
    await Promise.all(
      pinned.map(async ({ command, caller, item }) => {
        const { result } = await this.#loop.submit(command, caller, true, { item });
        if (result !== 'conflict') return;
        context.report(new Error(`The spooled command "${command.id}" of ${caller.id} has the id of an earlier one`));
      }),
    );
  }
}
