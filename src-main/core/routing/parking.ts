import { dequal } from 'dequal';
import { fieldsReadBy } from '../directory/rules.ts';
import { parkChildren } from '../family/children.ts';
import type { Fields, FieldValue } from '../fields/schema.ts';
import { callOf, type Flow } from '../flow/flow.ts';
import type { Disposal } from '../flow/schema.ts';
import { reachableFrom } from '../graph.ts';
import type { Parked, ParkedLevel, Path, TaskVisit } from '../instance.ts';
import { listOf, own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { mergedValues } from '../statuses/join.ts';
import type { ClosedPass } from '../step.ts';
import { putOffDeadlines, restartClocks } from '../time/deadline.ts';
import { chainOf, copyVisit, type Located, type Site, visitsIn } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { fieldsAt, pick, writeFields } from '../turn/scope.ts';
import { announce, putBack } from './restore.ts';

/** Sets aside what a direct return would have cancelled. The way began at the step `since`, which left its target. */
export function park(doc: Doc, { site, visit }: Located<TaskVisit>, levels: ParkedLevel[], since: number): void {
  const setAside = levels[0]?.at;
  const paths = [...levels, ...visitsIn(setAside).flatMap((one) => (one.kind === 'split' ? one.branches : []))].map(
    ({ path }) => path,
  );
  const read = paths.flatMap(({ reads = {} }) => Object.keys(reads).filter((key) => (reads[key] ?? 0) >= since));
  const votedOn = visitsIn(setAside)
    .flatMap((one) => (one.kind === 'task' ? one.seats : []))
    .flatMap(({ vote }) => listOf(vote?.disposal === undefined ? undefined : doc.flow.disposal(vote.disposal)))
    .flatMap((disposal) => readToOffer(doc.flow, disposal));
  const keys = [...reachableFrom([...read, ...votedOn], (key) => setFrom(doc.flow, key))];
  // What the return itself changes counts as changed. Only the merged fields that it has just unmerged do not.
  const unmerged = levels.flatMap(({ merge }) => Object.keys(merge?.current ?? {}));
  const fields = { ...doc.before?.fields, ...pick(doc.instance.fields, unmerged) };
  const watched = watchedValues({ instance: { ...doc.instance, fields } }, site, keys);
  visit.parked = { levels, watched, pausedFor: doc.instance.pausedFor };
  parkChildren(doc, setAside, true);
}

/** The fields that decide whether a person may take a disposal. */
export const readToOffer = (flow: Flow, { when, allowed }: Disposal): string[] => [
  ...(when === undefined ? [] : flow.expression(when).reads),
  ...fieldsReadBy(allowed),
];

/** What the flow works a field out from. Bringing a document back does not work it out again. */
function setFrom(flow: Flow, key: string): string[] {
  const settings = flow.file.statuses.map((status) => flow.settings(status.key));
  const sources = [...settings, ...flow.file.disposals].flatMap(({ set }) => listOf(own(set, key)));
  const calls = settings.flatMap((status) => callOf(status) ?? []).filter(({ receive }) => receive?.includes(key));
  return [
    ...sources.flatMap((source) => [...flow.expression(source).reads]),
    ...calls.flatMap(({ send = [] }) => send),
  ];
}

function watchedValues({ instance }: Pick<Doc, 'instance'>, site: Site, keys: readonly string[]): Fields {
  const { urgency, secrecy, title } = instance;
  return pick({ ...fieldsAt(instance, site), 'wf.urgency': urgency, 'wf.secrecy': secrecy, 'wf.title': title }, keys);
}

export function checkRouteStands(doc: Doc, site: Site, { watched }: Parked): void {
  const now = watchedValues(doc, site, Object.keys(watched));
  const changed = Object.keys(watched).filter((key) => !dequal(watched[key], now[key]));
  if (changed.length > 0) refuse('routing-changed', changed.map((key) => doc.flow.labelOf(key)).join(', '));
}

/** Puts back what was parked, as it stood, from the return's own branch outwards. */
export function bringBack(doc: Doc, { site, visit }: Located<TaskVisit>, parked: Parked): void {
  checkRouteStands(doc, site, parked);
  const sites = chainOf(site);
  parked.levels.toReversed().forEach((level, index) => {
    const at = sites[index];
    if (at?.branch.id !== level.branch)
      throw new Error(`The branch ${level.branch} of ${doc.instance.id} is not where it was parked`);
    if (level.merge) mergeAgain(doc, at, level.path, level.merge);
    putBack(doc, at, level);
  });
  const top = sites[parked.levels.length - 1] ?? site;
  putOffDeadlines(doc, top.branch.at, { at: visit.since, pausedFor: parked.pausedFor });
  for (const child of parkChildren(doc, top.branch.at, false)) restartClocks(child, visit.since);
  announce(doc, top);
}

/** The reopened branch may have changed what it had merged. Lines that were added after the join are kept. */
function mergeAgain(doc: Doc, site: Site, path: Path, { joined, current }: NonNullable<ParkedLevel['merge']>): void {
  const split = site.branch.at;
  if (split?.kind !== 'split') throw new Error(`The reopened split of ${doc.instance.id} is gone`);
  const before = pick(fieldsAt(doc.instance, site), Object.keys(joined));
  const rejoined = mergedValues(before, split.branches);
  const rebase = (values: Readonly<Fields>): Fields =>
    Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, rebased(value, own(joined, key), own(rejoined, key))]),
    );
  writeFields(doc, site, rebase(current));
  if (dequal(joined, rejoined)) return;

  const replace = (pass: ClosedPass) => {
    doc.keep(pass);
    doc.instance.remerged = { ...doc.instance.remerged, [pass.id]: doc.step };
  };
  const firedAt = path.stops.find(([, , id]) => id === split.id)?.[1] ?? 0;
  for (const stop of new Map(path.stops.filter(([, step]) => step > firedAt).map((one) => [one[2], one])).values()) {
    const later = doc.recall(stop);
    if (later.kind === 'pass') replace({ ...later, before: rebase(later.before) });
  }
  replace({ kind: 'pass', id: split.id, path: site.branch.path, split: copyVisit(split), before });
}

function rebased(value: FieldValue, was: FieldValue | undefined, is: FieldValue | undefined): FieldValue {
  if (is === undefined || is === was) return value;
  const [text, start] = [String(value ?? ''), String(was ?? '')];
  const added = text.startsWith(start) ? text.slice(start.length).replace(/^\n/, '') : '';
  return [is, added].filter(Boolean).join('\n') || null;
}
