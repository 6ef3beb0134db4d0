import { dequal } from 'dequal';
import type { Command } from '../command.ts';
import { defaultFields } from '../fields/form.ts';
import { callOf, type Flow, hiddenAt } from '../flow/flow.ts';
import { kindOf } from '../flow/schema.ts';
import type { Handled, Visit } from '../instance.ts';
import { listOf, own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { migrationsSince, translateBranch } from '../tree/translate.ts';
import { everyMemoryOf, rootOf, visitsIn, withoutItem } from '../tree/walk.ts';
import { keepFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';
import { pick, readFields, writeFields } from '../turn/scope.ts';
import { heirOf } from './handover.ts';

/** Moves a running instance to another version of its flow, with its seats, votes and arrivals as they are. */
export function migrate(doc: Doc, { version, statuses: wanted = {} }: Command): void {
  const { instance, entry, flow: from } = doc;
  useAdminRights(doc);
  const to = doc.turn.flow(instance.flow, version);
  if (to.version === from.version)
    refuse('cannot-migrate', { en: 'It is on that version already', zh: '文件已在该版本上' });
  for (const [old, renamed] of Object.entries(wanted)) {
    if (!from.status(old) || !to.status(renamed)) refuse('unknown-status', from.status(old) ? renamed : old);
  }
  const mapping = mappingBetween(from, to, wanted);
  for (const visit of visitsIn(instance.root.at, { parked: true }))
    checkPlace(from, to, visit, mapping.get(visit.status));

  const statuses = Object.fromEntries([...mapping].filter(([old, renamed]) => old !== renamed));
  const migration = { step: doc.step, statuses };
  instance.migrations = [...(instance.migrations ?? []), migration];
  instance.root = translateBranch(instance.root, migration);
  for (const memory of everyMemoryOf(instance)) memory.handled &&= renamedHandlers(memory.handled, mapping);
  for (const visit of visitsIn(instance.root.at, { parked: true })) {
    if (visit.kind === 'task') visit.seats = visit.seats.map(withoutItem);
    // A deadline that the new version adds would be long overdue, and might decide the visit at once.
    visit.deadline = to.settings(visit.status).deadline && (visit.deadline ?? { from: visit.since, extended: true });
  }
  instance.version = to.version;
  doc.flow = to;
  entry.versions = { from: from.version, to: to.version };
  if (to.hides) concealAfresh(doc);

  const kept = to.fields
    .filter(({ key, formula }) => !formula && own(instance.fields, key) !== undefined)
    .map(({ key }) => key);
  const added = Object.entries(defaultFields(to)).filter(([key]) => !from.definitions.has(key));
  writeFields(doc, rootOf(instance), {
    ...Object.fromEntries(added),
    ...readFields(doc, to, pick(instance.fields, kept)),
  });
}

/** What the new version hides at a status is kept from those who have held it already. */
function concealAfresh({ instance, flow, turn, step: now }: Doc): void {
  keepFrom(instance, [instance.starter.person], hiddenAt(flow.start));
  for (let step = 1; step < now; step++) {
    const { entry, record } = turn.family.step(instance.id, step);
    for (const [, holder, held] of record.items ?? []) {
      const status = migrationsSince(instance, step - 1).reduce((key, { statuses }) => own(statuses, key) ?? key, held);
      const proxy = entry.item !== undefined && entry.onBehalfOf?.id === holder ? listOf(entry.actor) : [];
      if (flow.status(status))
        keepFrom(instance, [holder, heirOf(instance, holder, step - 1), ...proxy], hiddenAt(flow.settings(status)));
    }
  }
}

/** Each old status's counterpart: the one named, else the one of the same key. Null where that is not its like. */
export function mappingBetween(
  from: Flow,
  to: Flow,
  wanted: Readonly<Record<string, string>> = {},
): Map<string, string | null> {
  const named = (key: string) => own(wanted, key) ?? key;
  const isAlike = (key: string): boolean => {
    const [old, fresh] = [from.status(key), to.status(named(key))];
    if (!old || !fresh || kindOf(old) !== kindOf(fresh)) return false;
    const around = from.splitsAround(key);
    if (!dequal(around.map(named), to.splitsAround(fresh.key)) || !around.every(isAlike)) return false;
    return old.kind !== 'split' || dequal(new Set(from.joinOf(key).merge), new Set(to.joinOf(fresh.key).merge));
  };
  return new Map(from.file.statuses.map(({ key }) => [key, isAlike(key) ? named(key) : null]));
}

function checkPlace(from: Flow, to: Flow, visit: Visit, renamed: string | null | undefined): void {
  const name = from.nameOf(visit.status);
  const stop = (en: string, zh: string): never =>
    refuse('cannot-migrate', { en: `"${name}" ${en}`, zh: `“${name}”${zh}` });
  if (!renamed) {
    stop(
      'has no counterpart of the same kind, in the same splits with the same merged fields',
      '在新版本中没有同类、且所在分流与合并字段一致的状态',
    );
    return;
  }
  const [old, fresh] = [from.settings(visit.status), to.settings(renamed)];
  const awaited = (status: typeof old) => [callOf(status), status.flow, visit.generating && status.generate];
  if (!dequal(awaited(old), awaited(fresh)))
    stop('is waiting for something that the new version does not ask for', '正在等待的内容在新版本中已改变');
  for (const { vote } of visit.kind === 'task' ? visit.seats : []) {
    if (vote?.disposal === undefined) continue;
    const counterpart = to.disposal(vote.disposal);
    if (counterpart?.from !== renamed || !counterpart.against !== !from.disposal(vote.disposal)?.against) {
      stop(
        `has a vote for "${vote.disposal}", which the new version lacks or counts otherwise`,
        `已有人选择“${vote.disposal}”，而新版本没有该处理或其含义不同`,
      );
    }
  }
}

function renamedHandlers(handled: Handled, mapping: ReadonlyMap<string, string | null>): Handled {
  return Object.fromEntries(Object.entries(handled).map(([status, people]) => [mapping.get(status) ?? status, people]));
}
