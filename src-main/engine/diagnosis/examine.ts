import type { Visit } from '../../core/instance.ts';
import { holderOf, runningChildren } from '../../core/tree/waits.ts';
import { chainOf, type Located, openVisits } from '../../core/tree/walk.ts';
import { anyoneActedIn } from '../../core/turn/actor.ts';
import type { Words } from '../../core/words.ts';
import type { QueueTable } from '../../store/tables.ts';
import { type Cause, spanOf } from './cause.ts';
import { queueTrouble } from './queued.ts';
import { absentHolders, deadEnd, type Finding, type Patient } from './staffing.ts';

export interface Examination {
  causes: Cause[];
  /** The children that it waits for, each with the words that lead to it. */
  awaited: { child: string; lead: Words }[];
}

export interface Criteria {
  cleared: boolean;
  /** In milliseconds. */
  idleAfter: number;
  queue: readonly QueueTable[];
}

export const joined = (...parts: Words[]): Words => ({
  en: parts.map(({ en }) => en).join(''),
  zh: parts.map(({ zh }) => zh).join(''),
});

/** The joins that wait for a visit, outermost first. */
function joinsAbove({ flow }: Patient, located?: Located): Words {
  const splits = located ? chainOf(located.site).flatMap(({ above }) => above?.split.status ?? []) : [];
  return joined(
    ...splits.reverse().map((split) => {
      const name = flow.nameOf(flow.joinOf(split).key);
      return { en: `The join "${name}" waits for a branch → `, zh: `合流“${name}”在等待一个分支 → ` };
    }),
  );
}

function lateness({ instance, flow, outlook }: Patient, visit: Visit, idleAfter: number): Finding[] {
  const { status } = visit;
  const place = flow.nameOf(status);
  const open = visit.kind === 'task' ? visit.seats.filter(({ item }) => item) : [];
  const [seat] = open;
  const from = seat && holderOf(seat);
  const name = from === undefined ? '' : outlook.directory.nameOf(from);
  const [en, zh] =
    open.length > 1 ? [`${name} and ${open.length - 1} more`, `${name}等 ${open.length} 人`] : [name, name];
  const transfer = from === undefined ? [] : [{ action: 'transfer', status, from } as const];

  const due = visit.deadline?.due === undefined ? undefined : visit.deadline.due + (instance.pausedFor ?? 0);
  if (due !== undefined) {
    if (due >= outlook.now) return [];
    const span = spanOf(outlook.now - due);
    const words = {
      en: `"${place}" is ${span.en} overdue${en && `, with ${en}`}.`,
      zh: `“${place}”已超时 ${span.zh}${zh && `，由${zh}办理`}。`,
    };
    return [{ kind: 'overdue', since: due, words, remedies: [{ action: 'extend', status }, ...transfer] }];
  }
  const since = open.reduce((oldest, { item }) => Math.min(oldest, item?.since ?? oldest), outlook.now);
  if (from === undefined || outlook.now - since < idleAfter) return [];
  const span = spanOf(outlook.now - since);
  const words = {
    en: `It has waited at "${place}" for ${span.en}, with ${en}.`,
    zh: `已在“${place}”停留 ${span.zh}，由${zh}办理。`,
  };
  const resend = anyoneActedIn(visit) ? [] : [{ action: 'resend', status, from } as const];
  return [{ kind: 'idle', since, words, remedies: [...resend, ...transfer] }];
}

function missingFiles({ instance, outlook }: Patient, cleared: boolean): Finding[] {
  const missing = instance.attachments.filter(({ content }) => outlook.contentSize(content) === undefined);
  return missing.map(({ id, name, addedAt }) => ({
    kind: 'missingFile',
    since: addedAt,
    words: cleared
      ? { en: `The attachment "${name}" is missing from the file store.`, zh: `附件“${name}”已不在文件库中。` }
      : { en: 'An attachment is missing from the file store.', zh: '有附件已不在文件库中。' },
    remedies: cleared ? [{ action: 'replaceFile', attachment: id }] : [],
  }));
}

/** A suspended instance takes no other repair until it is resumed. */
function longSuspension({ instance: { suspension }, outlook: { now } }: Patient, idleAfter: number): Finding[] {
  if (!suspension || now - suspension.at < idleAfter) return [];
  const { en, zh } = spanOf(now - suspension.at);
  const words = { en: `It has been suspended for ${en}.`, zh: `已挂起 ${zh}。` };
  return [{ kind: 'suspended', since: suspension.at, words, remedies: [{ action: 'resume' }] }];
}

/** What is wrong with one instance itself. Being late is a cause only where nothing explains it. */
export async function examine(patient: Patient, { cleared, idleAfter, queue }: Criteria): Promise<Examination> {
  const { instance, flow } = patient;
  const causeOf = (finding: Finding, located?: Located): Cause => ({
    kind: finding.kind,
    since: finding.since,
    remedies: finding.remedies,
    at: { instance: instance.id, flow: flow.key, version: flow.version, status: located?.visit.status },
    words: joined(joinsAbove(patient, located), finding.words),
  });
  if (instance.parked) return { causes: [], awaited: [] };
  if (instance.suspension)
    return { causes: longSuspension(patient, idleAfter).map((one) => causeOf(one)), awaited: [] };

  const troubles = queue.flatMap((row) => queueTrouble(patient, row, cleared) ?? []);
  const ofCommands = troubles.filter(({ visit }) => visit === undefined);
  const causes = [...ofCommands, ...missingFiles(patient, cleared)].map((one) => causeOf(one));
  const awaited: Examination['awaited'] = [];
  // Nobody is waiting for a draft that its writer has not sent.
  const isPrivate = instance.state === 'draft' && !instance.origin;
  for (const located of openVisits(instance)) {
    const { site, visit } = located;
    const found: Finding[] = troubles.filter((one) => one.visit === visit.id);
    if (visit.kind === 'task' || visit.kind === 'subflow') found.push(...absentHolders(patient, visit));
    if (found.length === 0 && !isPrivate && visit.kind === 'task')
      found.push(...(await deadEnd(patient, { site, visit })));
    if (found.length + ofCommands.length === 0 && !isPrivate) found.push(...lateness(patient, visit, idleAfter));
    causes.push(...found.map((one) => causeOf(one, located)));
    for (const child of runningChildren([visit])) {
      const place = flow.nameOf(visit.status);
      const waits = { en: `"${place}" waits for a sub-flow → `, zh: `“${place}”在等待子流程 → ` };
      awaited.push({ child, lead: joined(joinsAbove(patient, located), waits) });
    }
  }
  return { causes, awaited };
}
