import type { AnyCommand } from '../core/command.ts';
import type { Family, World } from '../core/decision.ts';
import { viewDocument } from '../core/view/document.ts';
import type { DocumentView, Viewer } from '../core/view/types.ts';
import { readMail, readSteps } from '../store/instances.ts';
import { readTally } from '../store/migrations/migrate.ts';
import { type Published, readPublished } from '../store/published.ts';
import type { Db, QueueTable } from '../store/tables.ts';
import { openingError, openWorkspace, type Workspace } from '../store/workspace.ts';
import { Contents } from '../zones/contents.ts';
import type { Site } from '../zones/layout.ts';
import { recallWithdrawn } from '../zones/purging.ts';
import { hasPlacedFiles } from '../zones/rows.ts';
import { Uploads } from '../zones/uploads.ts';
import { Activity } from './activity.ts';
import type { Answer, Caller } from './answer.ts';
import { type AuditNote, writeAudit } from './audit.ts';
import { Catalog } from './catalog.ts';
import { Changes } from './changes.ts';
import { type Clock, systemClock } from './clock.ts';
import { type Context, readRows, WAIT_FOR_DATABASE, worldOf } from './context.ts';
import { Deadlines } from './deadlines.ts';
import { Drafts } from './drafts.ts';
import { Faults } from './drill/faults.ts';
import type { Handlers } from './effects.ts';
import { Entries } from './entries.ts';
import { type Fate, fateOf, settleFate } from './fate.ts';
import { CommandLoop } from './loop.ts';
import { Channels } from './notices/channels.ts';
import { Courier } from './notices/courier.ts';
import { Outbox } from './outbox.ts';
import { Sharing } from './peers/sharing.ts';
import { type News, Turns } from './peers/turns.ts';
import { Purger } from './purge.ts';
import { Queues } from './queues.ts';
import { faultReporter } from './reporter.ts';
import { Sequence } from './sequence.ts';
import { Meter, type Statistics } from './statistics.ts';
import { Tokens } from './tokens.ts';
import { Writer } from './writer.ts';

export interface EngineOptions {
  clock?: Clock;
  /** Takes no commands, and runs no stored command, deadline or effect: for a short job such as publishing. */
  dormant?: boolean;
}

/** One running workspace. */
export class Engine {
  readonly dir: string;
  /** Its key among the engines of a database server. */
  readonly id?: string;
  /** Differs after the workspace has been copied, restored, moved or brought from another machine. */
  readonly fingerprint: string;
  /** Read-only, on this thread: for reads by key. */
  readonly db: Db;
  readonly clock: Clock;
  readonly events: Changes['events'];
  readonly catalog: Catalog;
  readonly contents: Contents;
  readonly uploads: Uploads;
  readonly purger: Purger;
  readonly site: Site;
  readonly queues: Queues;
  readonly tokens: Tokens;
  readonly drafts: Drafts;
  readonly entries: Entries;
  readonly channels: Channels;
  readonly courier: Courier;
  readonly faults = new Faults();
  readonly #context: Context;
  readonly #meter = new Meter();
  readonly #deadlines: Deadlines;
  readonly #loop: CommandLoop;
  readonly #outbox: Outbox;
  readonly #sharing?: Sharing;
  #sampler?: NodeJS.Timeout;
  #closed?: Promise<void>;

  /** Takes the workspace's lock. Throws `WorkspaceError`. */
  static async open(dir: string, { clock = systemClock, dormant = false }: EngineOptions = {}): Promise<Engine> {
    const workspace = await openWorkspace(dir);
    let engine: Engine | undefined;
    try {
      const { reader } = workspace;
      const { last } = await reader
        .selectFrom('T_Queue')
        .select(({ fn }) => fn.max('id').as('last'))
        .executeTakeFirstOrThrow();
      const place = workspace.settings.database ? { turn: await readTally(reader, 'turn'), dormant } : undefined;
      engine = new Engine(workspace, clock, new Sequence(last ?? 0), await readPublished(reader), place);
      await engine.tokens.reload(reader);
      await engine.channels.reload();
      if (dormant) engine.#stop();
      else await engine.#start();
      return engine;
    } catch (error) {
      await (engine ?? workspace).close();
      throw openingError(workspace.dir, error, workspace.settings.database);
    }
  }

  private constructor(
    workspace: Workspace,
    clock: Clock,
    sequence: Sequence,
    published: Published,
    place?: { turn: number; dormant: boolean },
  ) {
    const changes = new Changes(() => this.#publishStatistics());
    const report = faultReporter(changes);
    const catchUp = async (news: News[], complete: boolean) => this.#sharing?.catchUp(news, complete);
    const turns = place && new Turns(place.dormant ? undefined : sequence.id(), sequence, place.turn, catchUp);
    const writer = new Writer(workspace, () => this.#recover(), turns);
    this.id = turns?.engine;
    const shared = { writer, clock, sequence, changes };
    this.dir = workspace.dir;
    this.fingerprint = workspace.fingerprint;
    this.db = workspace.reader;
    this.clock = clock;
    this.events = changes.events;
    this.catalog = new Catalog(workspace, shared, published);
    this.contents = new Contents(workspace, () => hasPlacedFiles(this.db));
    this.uploads = new Uploads(this.contents);
    this.site = workspace;
    this.tokens = new Tokens(shared);
    this.drafts = new Drafts(shared, this.db);
    this.entries = new Entries(shared, this.db);
    this.channels = new Channels(this.entries);
    const { catalog, contents, channels, faults } = this;
    const adopt = (rows: readonly QueueTable[]) => {
      for (const row of rows) (row.kind === 'command' ? this.#loop : this.#outbox).adopt(row);
    };
    const drainSpool = () => this.#sharing?.spool?.drain();
    this.#context = {
      ...shared,
      workspace,
      catalog,
      contents,
      channels,
      faults,
      notify: (notice, delivery) => this.courier.send(notice, delivery),
      activity: new Activity(report),
      adopt,
      drainSpool,
      report,
    };
    this.courier = new Courier(this.#context, this.entries);
    this.#deadlines = new Deadlines(this.#context);
    this.#loop = new CommandLoop(this.#context, this.#deadlines, this.#meter);
    this.purger = new Purger(this.#context);
    this.#outbox = new Outbox(this.#context);
    const parts = { loop: this.#loop, outbox: this.#outbox, deadlines: this.#deadlines, meter: this.#meter };
    this.#sharing = turns && new Sharing(this.#context, { ...parts, tokens: this.tokens });
    this.queues = new Queues(this.#context, this.#loop, this.#outbox);
  }

  /** `command` has passed `commandSchema`. The answer comes once it is on disk. Rejects with `Unavailable`. */
  submit(command: AnyCommand, caller: Caller, options?: { respondAsync?: boolean }): Promise<Answer> {
    this.contents.pace.noteCommand();
    return (this.#sharing?.spool ?? this.#loop).submit(command, caller, options?.respondAsync ?? false);
  }

  async lookUp(caller: string, id: string): Promise<Fate | undefined> {
    await this.#context.drainSpool();
    return fateOf(this.db, caller, id);
  }

  async settle(caller: string, id: string): Promise<Fate> {
    await this.#context.drainSpool();
    return this.#context.writer.write((session) => settleFate(session, caller, id, this.clock.now()));
  }

  /** Runs pure rules over the committed rows. They are run again whenever they reach for a row not yet loaded. */
  read<T>(rules: (family: Family, world: World) => T, caller: Partial<Caller> = {}): Promise<T> {
    return readRows(this.#context, (rows) =>
      rows.run(() => rules(rows, worldOf(this.#context, rows, this.clock.now(), caller))),
    );
  }

  /** Undefined if there is no such instance, or the viewer may not see it. */
  document(id: string, viewer: Viewer): Promise<DocumentView | undefined> {
    return readRows(this.#context, async (rows, { db }) => {
      const instance = await rows.run(() => rows.instance(id));
      if (!instance) return undefined;
      const steps = await readSteps(db, id);
      const mail = viewer.person === undefined ? [] : await readMail(db, id, viewer.person);
      const world = worldOf(this.#context, rows, this.clock.now(), viewer);
      return rows.run(() => viewDocument(instance, steps, mail, viewer, world));
    });
  }

  /** Marks a `refused` notice read. Unlike other mail, that is no step in any document. False if there is none. */
  async dismissNotice(person: string, id: string): Promise<boolean> {
    const { numUpdatedRows } = await this.#context.writer.write(({ db }) =>
      db
        .updateTable('T_Mail')
        .set({ readAt: this.clock.now() })
        .where((one) => one.and({ id, person, kind: 'refused' }))
        .executeTakeFirstOrThrow(),
    );
    this.#context.changes.touch('queues', [person]);
    return numUpdatedRows > 0;
  }

  audit(note: AuditNote): Promise<void> {
    return this.#context.writer.write((session) => writeAudit(this.#context, session, note));
  }

  /** Until this is called, calls and text messages wait in the outbox. */
  handle(handlers: Handlers): void {
    this.#outbox.handle(handlers);
  }

  statistics(): Promise<Statistics> {
    return this.#meter.statistics(this.#context, this.#loop.lanes.depths(), this.#outbox.depth());
  }

  /** Resolves once nothing is left that can be done now. */
  readonly idle = (): Promise<void> => this.#context.activity.idle();

  /** Answers the commands that it has taken, and gives up the lock. */
  close(): Promise<void> {
    this.#closed ??= (async () => {
      if (this.#sharing?.spool) await this.#sharing.spool.passOn();
      this.#stop();
      await this.uploads.close();
      await this.idle();
      await this.#sharing?.close();
      await this.#context.writer.exclusive(() => this.#context.workspace.close());
      this.#context.changes.close();
    })();
    return this.#closed;
  }

  async #start(): Promise<void> {
    const alone = this.id === undefined || (await this.#sharing?.start(this.id, this.db));
    if (alone)
      await Promise.all([this.contents.clearIncoming(), recallWithdrawn(this.site)]).catch(this.#context.report);
    if (!this.#sharing) await this.#adoptQueue();
    this.#loop.start();
    this.#sampler = setInterval(() => {
      this.#meter.sample(this.clock.now(), this.#loop.lanes.depths());
      this.#publishStatistics();
    }, 1_000).unref();
  }

  #stop(): void {
    clearInterval(this.#sampler);
    this.#loop.close();
    this.#deadlines.close();
    this.#outbox.close();
  }

  async #adoptQueue(): Promise<void> {
    this.#context.adopt(await this.db.selectFrom('T_Queue').selectAll().orderBy('id').execute());
  }

  /** After a commit whose fate is unknown, whatever is held in memory is read again. */
  #recover(): void {
    if (this.#closed) return;
    // On a server, a commit that took effect looks like another engine's, and is caught up with in the same way.
    if (this.#sharing) {
      this.#sharing.doubt();
      return;
    }
    const { activity, writer, clock } = this.#context;
    const reload = async () => {
      try {
        await Promise.all([
          this.catalog.reload(),
          this.tokens.reload(this.db),
          this.channels.reload(),
          this.#adoptQueue(),
        ]);
        // Not at once: if the sweep's own commit is what failed, the two would set each other off for ever.
        this.#deadlines.expect(clock.now() + WAIT_FOR_DATABASE);
      } catch (error) {
        clock.at(clock.now() + WAIT_FOR_DATABASE, () => this.#recover());
        throw error;
      }
    };
    void activity.track(writer.exclusive(reload));
  }

  #publishStatistics(): void {
    if (this.#closed || this.events.listenerCount('statistics') === 0) return;
    void this.#context.activity.track(
      this.statistics().then((statistics) => this.events.emit('statistics', statistics)),
    );
  }
}
