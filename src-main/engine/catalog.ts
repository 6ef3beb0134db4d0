import { dequal } from 'dequal';
import { checkDirectory } from '../core/directory/check.ts';
import { Directory } from '../core/directory/directory.ts';
import type { DirectoryData } from '../core/directory/schema.ts';
import { type NamedText, readCheckedFlows, readFlow } from '../core/flow/file.ts';
import { Flow } from '../core/flow/flow.ts';
import { InputError } from '../core/input/error.ts';
import type { Series } from '../core/numbers.ts';
import type { Calendar } from '../core/time/calendar.ts';
import type { Session } from '../store/bulk.ts';
import { type Published, readPublished } from '../store/published.ts';
import { parseSettings, readSettings, type Settings, writeSettings } from '../store/settings.ts';
import type { RecordTable } from '../store/tables.ts';
import type { Workspace } from '../store/workspace.ts';
import { refuseToMoveFiles } from '../zones/moving.ts';
import { type AuditContext, type AuditNote, auditedWrite, type By } from './audit.ts';

export interface Publication {
  key: string;
  version: number;
  /** False if the current version already says the same. */
  changed: boolean;
}

export interface PublishOptions {
  /** As for `readCheckedFlows`. */
  runnable?: boolean;
  /** Runs once nothing else can publish, and may throw. */
  before?(): void;
  /** Runs last in the same transaction, and may throw. */
  within?(session: Session, context: AuditContext): Promise<void>;
}

/** What the rules read besides instances: held in memory, and changed only between batches. */
export class Catalog {
  readonly #workspace: Workspace;
  readonly #context: AuditContext;
  #published: Published;

  constructor(workspace: Workspace, context: AuditContext, published: Published) {
    this.#workspace = workspace;
    this.#context = context;
    this.#published = published;
  }

  get settings(): Settings {
    return this.#workspace.settings;
  }

  get directory(): Directory {
    return this.#published.directory;
  }

  get calendar(): Calendar {
    return this.#published.calendar;
  }

  get series(): Series[] {
    return this.#published.series;
  }

  readonly seriesOf = (key: string): Series | undefined => this.series.find((one) => one.key === key);

  /** Without `version`, the current one. */
  readonly flow = (key: string, version?: number): Flow | undefined => {
    const versions = this.#published.flows.get(key);
    return versions?.[(version ?? versions.length) - 1];
  };

  readonly isRetired = (key: string): boolean => this.#published.retired.includes(key);

  /** The current version of each. */
  flows(): Flow[] {
    return [...this.#published.flows.values()].flatMap((versions) => versions.slice(-1));
  }

  async reload(): Promise<void> {
    const { dir, settings } = this.#workspace;
    if (settings.database) this.#workspace.settings = { ...(await readSettings(dir)), database: settings.database };
    this.#published = await readPublished(this.#workspace.reader);
  }

  /** All or none: an `InputError` gives each file, line and cause. */
  async publish(
    texts: readonly NamedText[],
    by: By,
    { runnable = false, before, within }: PublishOptions = {},
  ): Promise<Publication[]> {
    const note: AuditNote = { by, action: 'publish', detail: { source: texts.map(({ name }) => name).join(', ') } };
    const flows = await auditedWrite(
      this.#context,
      'flows',
      note,
      async (session) => {
        before?.();
        const files = readCheckedFlows(texts, (key) => this.flow(key)?.file, { runnable });
        note.subject = files.map(({ key }) => key).join(', ');
        const sources = new Map(texts.map(({ name, text }) => [readFlow(text, name).key, text]));
        const flows: { flow: Flow; changed: boolean }[] = [];
        for (const file of files) {
          const current = this.flow(file.key);
          const changed = !current || !dequal(current.file, file);
          const flow = changed ? new Flow(file, (current?.version ?? 0) + 1) : current;
          flows.push({ flow, changed });
          if (!changed) continue;
          const { key, version } = flow;
          const stamp = { publishedAt: this.#context.clock.now(), publishedBy: by.actor ?? by.credential ?? null };
          const row = { key, version, source: sources.get(key) ?? '', body: JSON.stringify(file), ...stamp };
          await session.db.insertInto('T_Flow').values(row).execute();
        }
        await within?.(session, this.#context);
        return flows;
      },
      (flows) => {
        const all = this.#published.flows;
        for (const { flow, changed } of flows) if (changed) all.set(flow.key, [...(all.get(flow.key) ?? []), flow]);
      },
    );
    return flows.map(({ flow: { key, version }, changed }) => ({ key, version, changed }));
  }

  /** `change` is given the current data, must not mutate it, and may throw. A bad result is an `InputError`. */
  changeDirectory(
    change: (current: DirectoryData) => DirectoryData | Promise<DirectoryData>,
    by: By,
    subject?: string,
  ) {
    return this.#changeRecord('directory', by, subject, async () => {
      const data = await change(this.directory.data);
      const problems = checkDirectory(data);
      if (problems.length > 0) throw new InputError(problems);
      return [data, new Directory(data)];
    });
  }

  changeCalendar(change: (current: Calendar) => Calendar, by: By, subject?: string): Promise<Calendar> {
    return this.#changeRecord('calendar', by, subject, async () => {
      const calendar = change(this.calendar);
      return [calendar, calendar];
    });
  }

  async retire(key: string, retired: boolean, by: By): Promise<void> {
    await this.#changeRecord('retired', by, `${retired ? '+' : '-'}${key}`, async () => {
      const keys = [...this.#published.retired.filter((other) => other !== key), ...(retired ? [key] : [])];
      return [keys, keys];
    });
  }

  changeSeries(change: (current: Series[]) => Series[], by: By, subject?: string): Promise<Series[]> {
    return this.#changeRecord('series', by, subject, async () => {
      const series = change(this.series);
      return [series, series];
    });
  }

  /** A workspace never becomes a sample, or stops being one. Bad settings are a `WorkspaceError`. */
  changeSettings(change: (current: Settings) => Settings, by: By): Promise<Settings> {
    const workspace = this.#workspace;
    const note: AuditNote = { by, action: 'settings' };
    return auditedWrite(this.#context, 'settings', note, async () => {
      const settings = parseSettings(workspace.dir, {
        ...change(workspace.settings),
        sample: workspace.settings.sample,
        database: workspace.settings.database,
      });
      await refuseToMoveFiles(workspace, settings);
      await writeSettings(workspace.dir, settings);
      const keys = Object.keys(settings) as (keyof Settings)[];
      note.detail = { changed: keys.filter((key) => !dequal(settings[key], workspace.settings[key])) };
      workspace.settings = settings;
      return settings;
    });
  }

  #changeRecord<Key extends RecordTable['key']>(
    key: Key,
    by: By,
    subject: string | undefined,
    next: () => Promise<[stored: unknown, held: Published[Key]]>,
  ): Promise<Published[Key]> {
    return auditedWrite(
      this.#context,
      key,
      { by, action: key, subject },
      async ({ db }) => {
        const [stored, held] = await next();
        await db
          .updateTable('T_Record')
          .set((row) => ({ body: JSON.stringify(stored), revision: row('revision', '+', 1) }))
          .where('key', '=', key as RecordTable['key'])
          .execute();
        return held;
      },
      (held) => {
        this.#published[key] = held;
      },
    );
  }
}
