import type { Session } from '../store/bulk.ts';
import type { Connections } from '../store/dialects/dialect.ts';
import type { Turns } from './peers/turns.ts';

/** Gives the database's one writer to one piece of work at a time. */
export class Writer {
  /** On a database server, which other engines may write to. */
  readonly turns?: Turns;
  readonly #connections: Connections;
  readonly #doubted: () => void;
  #last: Promise<unknown> = Promise.resolve();

  /** `doubted` is called when a commit fails: it may have taken effect all the same. */
  constructor(connections: Connections, doubted: () => void, turns?: Turns) {
    this.turns = turns;
    this.#connections = connections;
    this.#doubted = doubted;
  }

  /** Nothing else writes until `work` is done, so it can bring memory into line with what it committed. */
  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => {});
    return result;
  }

  /** Only within `exclusive`. */
  async transact<T>(work: (session: Session) => Promise<T>): Promise<T> {
    const { writer, dialect } = this.#connections;
    const { turns } = this;
    let committing = false;
    try {
      const { result, committed } = await writer.transaction().execute(async (db) => {
        if (turns) await turns.begin(db);
        const session = { db, dialect, engine: turns?.engine };
        const result = await work(session);
        const committed = turns && (await turns.end(session));
        committing = true;
        return { result, committed };
      });
      committed?.();
      return result;
    } catch (error) {
      if (committing) this.#doubted();
      throw error;
    }
  }

  /** One transaction between batches. `committed` runs before anything else is written. */
  write<T>(work: (session: Session) => Promise<T>, committed?: (result: T) => void): Promise<T> {
    return this.exclusive(async () => {
      const result = await this.transact(work);
      committed?.(result);
      return result;
    });
  }
}
