import type { Change } from '../core/decision.ts';
import { bulkInsert, type RowOf, type Session } from '../store/bulk.ts';
import type { AuditAction } from './audit-actions.ts';
import type { Topic } from './changes.ts';
import type { Context } from './context.ts';

/** Who did something outside the flows. */
export interface By {
  actor?: string;
  credential?: string;
}

export interface AuditNote {
  by: By;
  action: AuditAction;
  subject?: string;
  detail?: unknown;
}

export type AuditContext = Pick<Context, 'writer' | 'clock' | 'sequence' | 'changes'>;

export function auditRow(id: number, at: number, { by, action, subject, detail }: AuditNote) {
  const { actor = null, credential = null } = by;
  return { id, at, actor, credential, action, subject: subject ?? null, detail: JSON.stringify(detail) ?? null };
}

export async function writeAudit({ clock, sequence }: AuditContext, { db }: Session, note: AuditNote): Promise<void> {
  await db
    .insertInto('T_Audit')
    .values(auditRow(sequence.next(), clock.now(), note))
    .execute();
}

export const insertAudits = bulkInsert('T_Audit', ['id', 'at', 'actor', 'credential', 'action', 'subject', 'detail']);

/** For a step that took an admin's rights, in the transaction that writes it. */
export function commandAudit(
  { sequence }: AuditContext,
  { after, step: { entry } }: Change,
): RowOf<typeof insertAudits> {
  const { at, actor = null, credential = null, action, step, opinion } = entry;
  return [
    sequence.next(),
    at,
    actor,
    credential,
    `command.${action}`,
    after.id,
    JSON.stringify({ step, reason: opinion }),
  ];
}

/** One transaction that also records itself, if it has a note, and is then announced. */
export function auditedWrite<T>(
  context: AuditContext,
  topic: Topic,
  note: AuditNote | undefined,
  work: (session: Session) => Promise<T>,
  committed?: (result: T) => void,
): Promise<T> {
  return context.writer.write(
    async (session) => {
      const result = await work(session);
      if (note) await writeAudit(context, session, note);
      await context.writer.turns?.tell(session, { outdates: topic });
      return result;
    },
    (result) => {
      committed?.(result);
      context.changes.touch(topic);
    },
  );
}
