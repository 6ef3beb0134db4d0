import type { World } from '../core/decision.ts';
import type { Instance } from '../core/instance.ts';
import type { Session } from '../store/bulk.ts';
import { FamilyRows } from '../store/family-rows.ts';
import type { QueueTable } from '../store/tables.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Contents } from '../zones/contents.ts';
import type { Activity } from './activity.ts';
import type { Caller } from './answer.ts';
import type { Catalog } from './catalog.ts';
import type { Changes } from './changes.ts';
import type { Clock } from './clock.ts';
import type { Faults } from './drill/faults.ts';
import type { Delivery } from './effects.ts';
import type { Channels } from './notices/channels.ts';
import type { NoticeEffect } from './notices/schema.ts';
import type { Sequence } from './sequence.ts';
import type { Writer } from './writer.ts';

/** When even a failure cannot be recorded, the work is tried again after this, with no attempt counted. */
export const WAIT_FOR_DATABASE = 1_000;

/** What the parts of one engine share. */
export interface Context {
  workspace: Workspace;
  clock: Clock;
  sequence: Sequence;
  writer: Writer;
  activity: Activity;
  changes: Changes;
  contents: Contents;
  catalog: Catalog;
  channels: Channels;
  faults: Faults;
  notify(notice: NoticeEffect, delivery: Delivery): Promise<void>;
  /** Hands committed rows of the queue to whatever runs them. */
  adopt(rows: readonly QueueTable[]): void;
  /** Resolves once the database has what was spooled while it was away. */
  drainSpool(): Promise<void> | undefined;
  /** A fault that no caller is told of. */
  report(error: unknown): void;
}

export function worldOf(
  { catalog, contents, sequence }: Context,
  rows: FamilyRows,
  now: number,
  caller: Partial<Caller>,
): World {
  return {
    now,
    timeZone: catalog.settings.timeZone,
    directory: catalog.directory,
    calendar: catalog.calendar,
    admin: caller.admin ?? false,
    credential: caller.credential,
    flow: catalog.flow,
    isRetired: catalog.isRetired,
    series: catalog.seriesOf,
    lastNumber: rows.lastNumber,
    businessKeyHolder: rows.businessKeyHolder,
    contentSize: (content) => contents.size(content),
    newInstanceId: sequence.id,
  };
}

/** Reads what is committed, as of one moment, without holding up the writer. */
export function readRows<T>(
  { workspace }: Context,
  read: (rows: FamilyRows, session: Session) => Promise<T>,
): Promise<T> {
  return workspace.reader.transaction().execute((db) => {
    const session = { db, dialect: workspace.dialect };
    return read(new FamilyRows(session), session);
  });
}

export const readInstance = (context: Context, id: string): Promise<Instance | undefined> =>
  readRows(context, (rows) => rows.run(() => rows.instance(id)));
