import { fieldsReadBy } from '../../core/directory/rules.ts';
import { editableAt } from '../../core/fields/validate.ts';
import type { Flow } from '../../core/flow/flow.ts';
import type { Instance, SubflowVisit, TaskVisit } from '../../core/instance.ts';
import type { Refusal } from '../../core/refusals/refusal.ts';
import { holderOf, partId } from '../../core/tree/waits.ts';
import type { Located } from '../../core/tree/walk.ts';
import { rehearse } from '../../core/view/preview.ts';
import type { Words } from '../../core/words.ts';
import type { FamilyRows } from '../../store/family-rows.ts';
import type { Cause } from './cause.ts';
import type { Outlook } from './survey.ts';

export interface Patient {
  instance: Instance;
  flow: Flow;
  rows: FamilyRows;
  outlook: Outlook;
}

export type Finding = Omit<Cause, 'at'>;

export const findsNobody = (refusal?: Refusal): boolean => refusal?.code === 'nobody' || refusal?.code === 'no-clerk';

function absence({ outlook: { directory } }: Patient, person: string): Words {
  const name = directory.nameOf(person);
  return directory.person(person)?.active
    ? { en: `${name}, who is no longer cleared for it`, zh: `${name}，但其密级已低于本文件` }
    : { en: `${name}, who has left`, zh: `${name}，但其已离职或停用` };
}

function canAct({ instance, outlook: { directory, now } }: Patient, person: string): boolean {
  const isEligible = (id: string) => directory.eligible(id, instance.secrecy);
  return (
    isEligible(person) ||
    directory.data.proxies.some(
      (one) => one.person === person && one.from <= now && now < one.to && isEligible(one.proxy),
    )
  );
}

/** Those whom the visit needs, now or when their turn comes, and who cannot act. */
export function absentHolders(patient: Patient, visit: TaskVisit | SubflowVisit): Finding[] {
  const { instance, flow } = patient;
  const { status, since } = visit;
  const place = flow.nameOf(status);
  const finding = (from: string, remedies: Cause['remedies']): Finding => {
    const { en, zh } = absence(patient, from);
    const words = { en: `"${place}" waits for ${en}.`, zh: `“${place}”在等待${zh}。` };
    return { kind: 'holderLeft', since, words, remedies: [...remedies, { action: 'handover', from }] };
  };
  if (visit.kind === 'subflow') {
    const toStart = visit.children.filter((child) => child.instance === undefined && child.outcome === undefined);
    return toStart.filter(({ person }) => !canAct(patient, person)).map(({ person }) => finding(person, []));
  }
  const anyOneWillDo = visit.mode === 'any';
  const needed = visit.seats.filter(({ vote, item }) => (anyOneWillDo ? item : !vote)).map(holderOf);
  const absent = needed.filter((person) => !canAct(patient, person));
  if (anyOneWillDo && absent.length < needed.length) return [];
  return absent
    .slice(0, anyOneWillDo ? 1 : undefined)
    .map((from) => finding(from, instance.state === 'draft' ? [] : [{ action: 'transfer', status, from }]));
}

/** The holder is there, but every way forward is refused, and at least one for want of anyone to receive it. */
export async function deadEnd(patient: Patient, { site, visit }: Located<TaskVisit>): Promise<Finding[]> {
  const { instance, flow, rows, outlook } = patient;
  const seat = visit.seats.find(
    (one) => one.item && !one.assists && !one.delegate && outlook.directory.eligible(one.person, instance.secrecy),
  );
  if (!seat?.item || visit.parked) return [];
  const item = partId(instance, seat.item.number);
  const world = { ...outlook, lastNumber: rows.lastNumber, businessKeyHolder: rows.businessKeyHolder };
  const editable = editableAt(flow, flow.settings(visit.status));
  const naming = flow.file.statuses.flatMap(({ key }) => fieldsReadBy(flow.settings(key).handlers));
  // Who comes next is then the holder's to say.
  if (naming.some((field) => editable.includes(field))) return [];

  const ways = flow.disposalsFrom(visit.status);
  const forward = ways.some(({ against }) => !against) ? ways.filter(({ against }) => !against) : ways;
  let cause: Refusal | undefined;
  for (const { key: disposal } of forward) {
    const send = {
      id: 'rehearsal',
      action: 'send',
      actor: seat.person,
      instance: instance.id,
      item,
      disposal,
    } as const;
    const { refusal } = await rows.run(() => rehearse(rows, send, world, { incomplete: true, decisive: true }));
    if (findsNobody(refusal)) cause ??= refusal;
    else if (refusal?.code !== 'disposal-unavailable') return [];
  }
  if (!cause) return [];
  const [name, place] = [outlook.directory.nameOf(seat.person), flow.nameOf(visit.status)];
  // The rest of a refusal tells its reader to ask an admin.
  const words = {
    en: `${name} cannot send it on from "${place}": ${cause.message.en.split('. ')[0]}.`,
    zh: `${name}无法从“${place}”送出：${cause.message.zh.split('，')[0]}。`,
  };
  return [{ kind: 'nobody', since: visit.since, words, remedies: [{ action: 'jump', item: site.above && item }] }];
}
