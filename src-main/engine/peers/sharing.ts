import { readTally } from '../../store/migrations/migrate.ts';
import type { Db } from '../../store/tables.ts';
import type { Topic } from '../changes.ts';
import type { Context } from '../context.ts';
import type { Deadlines } from '../deadlines.ts';
import type { CommandLoop } from '../loop.ts';
import type { Outbox } from '../outbox.ts';
import type { Meter } from '../statistics.ts';
import type { Tokens } from '../tokens.ts';
import { Peers } from './peers.ts';
import { Spool } from './spool.ts';
import type { News } from './turns.ts';

const CATALOG: readonly Topic[] = ['flows', 'retired', 'directory', 'calendar', 'series', 'settings'];
const HELD_IN_MEMORY: readonly Topic[] = [...CATALOG, 'tokens', 'entries', 'queues'];

interface Parts {
  loop: CommandLoop;
  outbox: Outbox;
  deadlines: Deadlines;
  meter: Meter;
  tokens: Tokens;
}

/** All that an engine does because its database is a server that others may share. */
export class Sharing {
  /** Once it has started. */
  spool?: Spool;
  #peers?: Peers;
  readonly #context: Context;
  readonly #parts: Parts;

  constructor(context: Context, parts: Parts) {
    this.#context = context;
    this.#parts = parts;
  }

  /** Takes the rows that no engine has, and gives whether this is the only one. */
  async start(id: string, db: Db): Promise<boolean> {
    const { loop, outbox, deadlines, meter } = this.#parts;
    this.spool = new Spool(this.#context, loop, await readTally(db, 'workspace'));
    this.#peers = new Peers(this.#context, id, {
      load: () => ({
        waiting: Object.values(loop.lanes.depths()).reduce((total, { depth }) => total + depth, 0),
        decided: meter.decided,
      }),
      held: () => [...loop.held(), ...outbox.held()],
      forget(row) {
        loop.forget(row);
        outbox.forget(row);
      },
      expectDeadline: (at) => deadlines.expect(at),
    });
    return this.#peers.start();
  }

  /** Within a transaction that has the turn, before it decides anything. */
  async catchUp(news: News[], complete: boolean): Promise<void> {
    const { catalog, workspace, changes } = this.#context;
    this.#parts.loop.forgetInstances();
    const topics = complete ? news.flatMap((one) => ('outdates' in one ? one.outdates : [])) : HELD_IN_MEMORY;
    if (topics.some((topic) => CATALOG.includes(topic))) await catalog.reload();
    if (topics.includes('tokens')) await this.#parts.tokens.reload(workspace.reader);
    if (topics.includes('settings')) this.#parts.loop.steer();
    if (topics.includes('entries')) await this.#context.channels.reload();
    if (topics.includes('queues')) this.doubt();
    if (topics.length > 0) {
      changes.events.emit('outdated', topics);
      changes.events.emit('change', { instances: [], people: [], topics: [...new Set(topics)] });
    }
    for (const one of news) if ('event' in one) changes.events.emit('change', one.event);
  }

  /** Has this engine's rows of the queue read again at its next beat. */
  doubt(): void {
    this.#peers?.doubt();
  }

  async close(): Promise<void> {
    await this.spool?.close();
    await this.#peers?.leave().catch(this.#context.report);
  }
}
