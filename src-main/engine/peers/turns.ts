import { sql } from 'kysely';
import { fixedWrite, type Session } from '../../store/bulk.ts';
import { DatabaseAway } from '../../store/dialects/dialect.ts';
import { MIGRATIONS, readTally } from '../../store/migrations/migrate.ts';
import type { Db } from '../../store/tables.ts';
import type { ChangeEvent, Topic } from '../changes.ts';
import type { Sequence } from '../sequence.ts';

/** In the units of `Sequence`, which are microseconds. */
const NEWS_KEPT = 600_000_000;

const leaveTurn = fixedWrite<[turn: number]>((db) =>
  db.updateTable('T_Tally').set({ value: 0 }).where('name', '=', sql.lit('turn')),
);

/** `outdates`: the topics must be read again before anything more is decided. */
export type News = { outdates: Topic } | { event: ChangeEvent };

/** `complete` is false if some news may have been removed unread. */
export type CatchUp = (news: News[], complete: boolean) => Promise<void>;

/**
 * Engines on one database server write in turn: each transaction locks one row first, and leaves in it a number above
 * every key that it gave out. A number that this engine did not leave means that its memory may be out of date.
 */
export class Turns {
  /** Undefined for a dormant engine, whose rows any other takes. */
  readonly engine?: string;
  readonly #sequence: Sequence;
  readonly #catchUp: CatchUp;
  #seen: number;

  /** `seen` was read before anything that this engine holds in memory. */
  constructor(engine: string | undefined, sequence: Sequence, seen: number, catchUp: CatchUp) {
    this.engine = engine;
    this.#sequence = sequence;
    this.#seen = seen;
    this.#catchUp = catchUp;
  }

  async begin(db: Db): Promise<void> {
    const row = db.selectFrom('T_Tally').select('value').where('name', '=', 'turn').forUpdate();
    const { value: turn } = await row.executeTakeFirstOrThrow();
    this.#sequence.raise(turn);
    if (turn === this.#seen) return;
    if ((await readTally(db, 'schema')) > MIGRATIONS.length) {
      throw new DatabaseAway('a newer version of Liuzhuan has upgraded it, and this engine must be upgraded too');
    }
    const rows = await db.selectFrom('T_Change').select('body').where('id', '>', this.#seen).orderBy('id').execute();
    const news = rows.map(({ body }): News => JSON.parse(body));
    await this.#catchUp(news, turn - this.#seen < NEWS_KEPT);
    this.#seen = turn;
  }

  /** The result is called once the transaction has committed. */
  async end(session: Session): Promise<() => void> {
    const turn = this.#sequence.next();
    await leaveTurn(session, turn);
    return () => {
      this.#seen = turn;
    };
  }

  async tell({ db }: Session, news: News): Promise<void> {
    const id = this.#sequence.next();
    await db
      .insertInto('T_Change')
      .values({ id, body: JSON.stringify(news) })
      .execute();
    await db
      .deleteFrom('T_Change')
      .where('id', '<', this.#seen - NEWS_KEPT)
      .execute();
  }
}
