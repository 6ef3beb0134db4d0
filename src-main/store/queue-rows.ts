import { wordsOf } from '../core/words.ts';
import { bulkDelete, bulkInsert, type Session } from './bulk.ts';
import type { QueueKind, QueueTable } from './tables.ts';

const MOST_ERRORS_KEPT = 100;
const LONGEST_ERROR = 2_000;

export interface Attempt {
  at: number;
  error: string;
  /** Left out where the error has no Chinese of its own. */
  errorZh?: string;
}

const insert = bulkInsert('T_Queue', [
  'id',
  'kind',
  'instance',
  'state',
  'attempts',
  'storedAt',
  'dueAt',
  'errors',
  'refusal',
  'body',
  'engine',
]);
const remove = bulkDelete('T_Queue', ['id']);

export const insertQueueRows = (session: Session, rows: readonly QueueTable[]) =>
  insert(
    session,
    rows.map((row) => [
      row.id,
      row.kind,
      row.instance,
      row.state,
      row.attempts,
      row.storedAt,
      row.dueAt,
      row.errors,
      row.refusal,
      row.body,
      session.engine ?? null,
    ]),
  );

export const deleteQueueRows = (session: Session, ids: readonly number[]) =>
  remove(
    session,
    ids.map((id) => [id]),
  );

export function waitingRow(
  id: number,
  kind: QueueKind,
  instance: string | undefined,
  body: object,
  now: number,
): QueueTable {
  const fresh = { state: 'waiting', attempts: 0, storedAt: now, dueAt: null, errors: '[]', refusal: null } as const;
  return { id, kind, instance: instance ?? null, body: JSON.stringify(body), engine: null, ...fresh };
}

/** The row in the next error queue, or after the last among the dead letters. `delays` are in minutes. */
export function failedRow(row: QueueTable, error: unknown, delays: readonly number[], now: number): QueueTable {
  const { en, zh } = wordsOf(error);
  const errorZh = zh === en ? undefined : zh.slice(0, LONGEST_ERROR);
  const errors: Attempt[] = [...JSON.parse(row.errors), { at: now, error: en.slice(0, LONGEST_ERROR), errorZh }];
  const delay = delays[row.attempts];
  return {
    ...row,
    attempts: row.attempts + 1,
    errors: JSON.stringify(errors.slice(-MOST_ERRORS_KEPT)),
    state: delay === undefined ? 'dead' : 'retrying',
    dueAt: delay === undefined ? null : now + Math.round(delay * 60_000),
  };
}

export const isLive = ({ state }: Pick<QueueTable, 'state'>): boolean => state === 'waiting' || state === 'retrying';
