import type { Mail } from '../decision.ts';
import type { Fields } from '../fields/schema.ts';
import { type Flow, hiddenAt, kindKey } from '../flow/flow.ts';
import { peopleOf } from '../imported.ts';
import { type Attachment, hasEnded, type Instance, type Visit } from '../instance.ts';
import type { LogEntry, Step } from '../step.ts';
import { type Held, holdingsOf, type Outlook } from '../tree/held.ts';
import { holderOf, workItems } from '../tree/waits.ts';
import { rootOf, visitsIn } from '../tree/walk.ts';
import { concealedFrom } from '../turn/conceal.ts';
import { fieldsAt, pick } from '../turn/scope.ts';
import { documentAsOf } from './as-of.ts';
import type { DocumentView, Place, Viewer } from './types.ts';

/** A document as a viewer may see it, if they may at all. Every route that shows one goes through here. */
export function viewDocument(
  instance: Instance,
  steps: readonly Step[],
  mail: readonly Mail[],
  viewer: Viewer,
  world: Outlook,
): DocumentView | undefined {
  const flow = world.flow(instance.flow, instance.version);
  if (!flow) return undefined;
  const { person: id, admin } = viewer;
  const person = id === undefined ? undefined : world.directory.person(id);
  // An admin who is nobody in the directory holds the workspace's own keys, and has no clearance to fall short of.
  const cleared = person ? person.clearance >= instance.secrecy : admin;
  if (!admin && !(cleared && person?.active)) return undefined;

  const holdings = id === undefined ? [] : holdingsOf(instance, id, world);
  const held = holdings.find(({ item }) => item === viewer.item) ?? holdings[0];
  const fields = fieldsAt(instance, held?.site ?? rootOf(instance));
  const log = steps.map(({ entry }) => entry);
  if (!cleared) return outlineOf(whole(instance, flow, fields, log), flow);
  if (admin) return whole(instance, flow, fields, log);
  if (id === undefined) return undefined;
  if (held || tookPart(instance, steps, id))
    return without(whole(instance, flow, fields, log), hiddenFrom(instance, flow, id, holdings));

  const letters = mail.filter((letter) => letter.person === id && letter.kind !== 'refused');
  const latest = letters.toSorted((a, b) => a.step - b.step).at(-1);
  if (!latest) return undefined;
  const hidden = [...(latest.hide ?? []), ...concealedFrom(instance, id)];
  const seen = log.filter(({ step, action, actor }) => step <= latest.step || (action === 'read' && actor === id));
  const view = whole(instance, flow, fields, seen);
  const issued = latest.kind === 'main' || latest.kind === 'copy';
  // What is issued is the document after the step, and not as the sender's branch had it.
  const asMailed = { ...view, ...documentAsOf(view, latest.step + (issued ? 1 : 0)), secrecy: instance.secrecy };
  if (issued) return without({ ...asMailed, access: 'final', log: [] }, hidden);
  const inBranch = steps.find(({ entry }) => entry.step === latest.step)?.record.mailedFields;
  return without({ ...asMailed, access: 'mailed', fields: { ...asMailed.fields, ...inBranch } }, hidden);
}

/** Reading mail, or mending the document as an admin, does not make a person one of its participants. */
function tookPart({ starter }: Instance, steps: readonly Step[], person: string): boolean {
  const isIn = ({ entry: { actor, action, item, imported, people }, record }: Step) =>
    imported
      ? peopleOf(imported).includes(person)
      : (actor === person && (item !== undefined || action === 'start')) ||
        (action === 'handover' && people?.includes(person)) ||
        record.items?.some(([, holder]) => holder === person);
  return starter.person === person || steps.some(isIn);
}

/** What a status once hid from a person stays hidden, except while they hold a status that is meant to show it. */
export function hiddenFrom(instance: Instance, flow: Flow, person: string, holdings: readonly Held[]): string[] {
  // Standing in for an approver must not show a starter what is kept from them about their own document.
  const counted = holdings.filter(({ seat }) => person !== instance.starter.person || holderOf(seat) === person);
  const statuses = counted.map(({ visit }) => flow.settings(visit.status));
  const showing = statuses.filter(({ kind }) => kind !== 'start' || !instance.origin);
  const concealed = [person, ...counted.flatMap(({ seat }) => [seat.person, holderOf(seat)])].flatMap((one) =>
    concealedFrom(instance, one),
  );
  return [...new Set(concealed)].filter((field) => !showing.some((status) => !hiddenAt(status).includes(field)));
}

function whole(instance: Instance, flow: Flow, fields: Readonly<Fields>, log: LogEntry[]): DocumentView {
  const {
    id,
    version,
    state,
    outcome,
    title,
    urgency,
    secrecy,
    businessKey,
    documentNumber,
    startedAt,
    endedAt,
    revision,
    attachments,
    origin,
  } = instance;
  const open = new Set(visitsIn(instance.root.at));
  const visits = hasEnded(instance) ? [] : visitsIn(instance.root.at, { parked: true });
  return {
    ...{ id, flow: flow.key, version, state, outcome, title, urgency, secrecy, businessKey, documentNumber },
    ...{ startedAt, endedAt, revision, attachments, log },
    access: 'full',
    starter: instance.starter.person,
    starterPost: instance.starter.post,
    origin: origin && { kind: origin.kind, instance: origin.instance },
    fields: pick(fields, [...flow.definitions.keys()]),
    hidden: [],
    todo: workItems(instance).map(({ id: item, person, status }) => ({ item, person, status })),
    places: visits.filter(({ kind }) => kind !== 'split').map((visit) => placeOf(instance, visit, !open.has(visit))),
  };
}

function placeOf({ pausedFor = 0, parked: withParent }: Instance, visit: Visit, parked: boolean): Place {
  const due = visit.deadline?.due;
  const place: Place = {
    status: visit.status,
    since: visit.since,
    due: due === undefined ? undefined : due + pausedFor,
    parked: parked || withParent,
  };
  if (visit.kind === 'subflow')
    place.children = visit.children.map(({ person, instance, outcome }) => ({ person, instance, outcome }));
  if (visit.kind !== 'task') return place;
  const seats = visit.seats.map(({ person, assists, delegate, vote, item }) => {
    const unsent = item && !parked ? ('open' as const) : ('waiting' as const);
    return { person, assists, delegate, state: vote ? ('sent' as const) : unsent };
  });
  return { ...place, mode: visit.mode, seats };
}

function without(view: DocumentView, hidden: readonly string[]): DocumentView {
  if (hidden.length === 0) return view;
  const visible = (fields: Fields) =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => !hidden.includes(key)));
  const shown = (files: readonly Attachment[]) => files.filter(({ kind }) => !hidden.includes(kindKey(kind)));
  const log = view.log.map((entry) => ({
    ...entry,
    fields: entry.fields && visible(entry.fields),
    outside: entry.outside && visible(entry.outside),
    imported: entry.imported && { ...entry.imported, properties: [] },
    attachments: entry.attachments && { ...entry.attachments, added: shown(entry.attachments.added) },
  }));
  const hiddenFields = Object.keys(view.fields).filter((key) => hidden.includes(key));
  return { ...view, hidden: hiddenFields, fields: visible(view.fields), attachments: shown(view.attachments), log };
}

function outlineOf(view: DocumentView, flow: Flow): DocumentView {
  const log = view.log.map(
    ({ opinion: _o, fields: _f, outside: _s, attachments: _a, heading: _h, business: _b, imported: _i, ...outline }) =>
      outline,
  );
  return {
    ...view,
    access: 'outline',
    title: '',
    businessKey: undefined,
    fields: {},
    attachments: [],
    hidden: [...flow.definitions.keys()],
    log,
  };
}
