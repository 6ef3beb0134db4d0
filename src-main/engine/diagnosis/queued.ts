import { isSystemCommand } from '../../core/command.ts';
import type { Refusal } from '../../core/refusals/refusal.ts';
import { findVisit } from '../../core/tree/walk.ts';
import type { Words } from '../../core/words.ts';
import type { Attempt } from '../../store/queue-rows.ts';
import type { Db, QueueTable } from '../../store/tables.ts';
import { isAwaited, isDeadline, type QueuedWork, workOf } from '../queued-work.ts';
import { refusalWithin, WITHHELD } from './cause.ts';
import { type Finding, findsNobody, type Patient } from './staffing.ts';

const LONGEST_ERROR = 200;

/** The commands, and the effects that a visit waits for, that have failed or been refused, by instance. */
export async function troubledRows(db: Db): Promise<Map<string | null, QueueTable[]>> {
  const rows = await db
    .selectFrom('T_Queue')
    .selectAll()
    .where('state', 'in', ['retrying', 'dead', 'refused'])
    .where('kind', 'in', ['command', 'call', 'generate'])
    .orderBy('id')
    .execute();
  return Map.groupBy(rows, ({ instance }) => instance);
}

function subjectOf({ outlook }: Patient, work: QueuedWork, place: string): Words {
  if ('kind' in work) {
    return work.kind === 'call'
      ? { en: `The call to "${work.name}" at "${place}"`, zh: `“${place}”对“${work.name}”的调用` }
      : { en: `Making the files of "${place}"`, zh: `“${place}”的文件生成` };
  }
  if (work.action === 'deadline') return { en: `The deadline of "${place}"`, zh: `“${place}”的超时处理` };
  if (isSystemCommand(work)) return { en: `Going on from "${place}"`, zh: `从“${place}”继续流转` };
  const name = outlook.directory.nameOf(work.actor);
  return { en: `A command from ${name}`, zh: `${name}提交的消息` };
}

/** Nothing where the instance no longer needs the row. `visit` is absent for a person's command. */
export function queueTrouble(
  patient: Patient,
  row: QueueTable,
  cleared: boolean,
): (Finding & { visit?: number }) | undefined {
  const { instance, flow, outlook } = patient;
  const work = workOf(row);
  const visit = 'visit' in work ? work.visit : undefined;
  if (visit === undefined ? row.state === 'refused' : !isAwaited(work, instance, outlook.now)) return undefined;

  const status = findVisit(instance, visit ?? -1)?.visit.status ?? '';
  const { en, zh } = subjectOf(patient, work, flow.nameOf(status));
  const common = { visit, since: row.storedAt };
  const retry = { action: 'retry', entry: row.id } as const;
  if (row.refusal !== null) {
    const refusal = refusalWithin(cleared, JSON.parse(row.refusal) as Refusal);
    const otherwise = isDeadline(work) ? ({ action: 'extend', status } as const) : ({ action: 'jump' } as const);
    if (refusal.code === 'held-after-downtime') {
      const words = {
        en: `${en} passed while the engine was down, and waits for you to release or extend it.`,
        zh: `${zh}在引擎停机期间到期，正等待管理员放行或延期。`,
      };
      return { ...common, kind: 'heldDeadline', words, remedies: [{ ...retry, action: 'release' }, otherwise] };
    }
    const words = { en: `${en} was refused: ${refusal.message.en}`, zh: `${zh}被拒绝：${refusal.message.zh}` };
    return { ...common, kind: findsNobody(refusal) ? 'nobody' : 'refused', words, remedies: [retry, otherwise] };
  }
  const { error = '', errorZh = error } = (JSON.parse(row.errors) as Attempt[]).at(-1) ?? {};
  const why = cleared ? { en: error.slice(0, LONGEST_ERROR), zh: errorZh.slice(0, LONGEST_ERROR) } : WITHHELD;
  const words =
    row.state === 'dead'
      ? { en: `${en} failed every try and is a dead letter: ${why.en}`, zh: `${zh}多次失败，已成为死信：${why.zh}` }
      : {
          en: `${en} failed and is in error queue ${row.attempts}: ${why.en}`,
          zh: `${zh}失败，正在第 ${row.attempts} 级错误队列中：${why.zh}`,
        };
  return { ...common, kind: row.state === 'dead' ? 'dead' : 'retrying', words, remedies: [retry] };
}
