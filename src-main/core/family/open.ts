import { unitCode } from '../directory/schema.ts';
import { defaultFields } from '../fields/form.ts';
import { type Flow, kindKey, startedBy } from '../flow/flow.ts';
import { reachableFrom } from '../graph.ts';
import type { Acting, Instance, Origin, TaskVisit } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { giveNumber } from '../routing/numbering.ts';
import { seat } from '../statuses/task.ts';
import { dateIn } from '../time/calendar.ts';
import { type Located, rootOf, type Site } from '../tree/walk.ts';
import { keepFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { evaluateAt, fieldsAt, readFields, writeFields } from '../turn/scope.ts';
import type { Turn } from '../turn/turn.ts';

type Beginning = Pick<Instance, 'starter' | 'title' | 'urgency' | 'secrecy'> &
  Partial<Pick<Instance, 'family' | 'businessKey' | 'origin' | 'versions'>>;

/** A new instance that is nowhere yet, with its fields' defaults. */
export function newInstance(turn: Turn, flow: Flow, beginning: Beginning): Doc {
  const { world } = turn;
  const { starter, title, urgency, secrecy, businessKey, origin } = beginning;
  const id = world.newInstanceId();
  const { company, department } = world.directory.placeOf(world.directory.postOf(starter));
  const month = dateIn(world.timeZone, world.now).slice(0, 7).replace('-', '');
  const instance: Instance = {
    id,
    family: beginning.family ?? id,
    flow: flow.key,
    version: flow.version,
    state: 'draft',
    title,
    urgency,
    secrecy,
    businessKey,
    starter,
    place: [company ? unitCode(company) : '0', department ? unitCode(department) : '0', month],
    startedAt: world.now,
    revision: 0,
    serial: 0,
    fields: {},
    attachments: [],
    root: { id: 0, path: { stops: [] } },
    origin,
    versions: beginning.versions ?? currentSubflows(turn, flow),
  };
  const doc = turn.create(instance, origin ? 'open' : 'start');
  doc.entry.heading = { title, urgency, secrecy };
  writeFields(doc, rootOf(instance), defaultFields(flow));
  return doc;
}

function currentSubflows({ world }: Turn, flow: Flow): Instance['versions'] {
  if (flow.subflows.length === 0) return undefined;
  const keys = reachableFrom(flow.subflows, (key) => world.flow(key)?.subflows ?? []);
  return Object.fromEntries(
    [...keys].flatMap((key) => world.flow(key) ?? []).map(({ key, version }) => [key, version]),
  );
}

/** Puts a new instance in its starter's hands, at the start status. */
export function openDraft(doc: Doc): Located<TaskVisit> {
  const { instance, flow } = doc;
  const { key, number } = flow.start;
  const site = rootOf(instance);
  const visit: TaskVisit = { ...doc.newVisit(key, undefined), kind: 'task', mode: 'any', seats: [] };
  site.branch.at = visit;
  seat(doc, visit, [instance.starter]);
  doc.logMove({ status: key, people: [instance.starter.person] });
  if (number !== undefined) giveNumber(doc, site, number);
  return { site, visit };
}

/** A child, successor or received document, with its own copy of what the status may pass on. */
export function openRelative(
  from: Doc,
  site: Site,
  { starter, ...link }: Omit<Origin, 'instance' | 'depth'> & { starter: Acting },
): Doc {
  const { instance: source, turn } = from;
  const status = from.flow.status(link.status);
  const { flow: key, map = {} } = (status && startedBy(status)) ?? refuse('unknown-status', link.status);
  const isChild = link.kind === 'child';
  const depth = (source.origin?.depth ?? 0) + Number(isChild);
  if (depth > LIMITS.familyDepth)
    refuse('limit-exceeded', { en: 'The nesting of sub-flows', zh: '子流程的嵌套层数' }, LIMITS.familyDepth);
  const flow = turn.flow(key, isChild ? own(source.versions, key) : undefined);
  const { family, title, urgency, secrecy, versions } = source;
  const origin = { ...link, instance: source.id, depth };
  const doc = newInstance(turn, flow, {
    family,
    starter,
    title,
    urgency,
    secrecy,
    origin,
    versions: isChild ? versions : undefined,
  });

  const hide = from.flow.settings(link.status).hide ?? [];
  const values = fieldsAt(source, site);
  const given: Record<string, unknown> = {};
  for (const { key: target, formula } of flow.fields) {
    const mapped = own(map, target);
    const inputs = mapped === undefined ? [target] : [...from.flow.expression(mapped).reads];
    if (inputs.some((input) => hide.includes(input))) continue;
    keepFrom(
      doc.instance,
      inputs.flatMap((input) => own(source.concealed, input) ?? []),
      [target],
    );
    if (formula) continue;
    const value = mapped === undefined ? own(values, target) : evaluateAt(from, site, mapped, {});
    if (value !== undefined && value !== null) given[target] = fitColumns(flow, target, value);
  }
  writeFields(doc, rootOf(doc.instance), readFields(doc, flow, given, true));
  doc.instance.attachments = source.attachments;
  for (const kind of new Set(source.attachments.map((file) => kindKey(file.kind)))) {
    keepFrom(doc.instance, own(source.concealed, kind) ?? [], [kind]);
  }
  if (source.attachments.length > 0) doc.entry.attachments = { added: [...source.attachments], removed: [] };
  return doc;
}

/** A table carries over the columns that both flows have, as a form carries over the fields that both have. */
function fitColumns(flow: Flow, key: string, value: unknown): unknown {
  const columns = flow.definitions.get(key)?.columns;
  if (!columns || !Array.isArray(value)) return value;
  return value.map((row) =>
    Object.fromEntries(Object.entries(row ?? {}).filter(([name]) => columns.some((column) => column.key === name))),
  );
}
