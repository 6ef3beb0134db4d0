import { returnTargets } from '../actions/return.ts';
import { checkNobodyAwaited } from '../actions/send.ts';
import { starterFor } from '../actions/start.ts';
import type { Command } from '../command.ts';
import type { Family, World } from '../decision.ts';
import { editableAt, requiredAt } from '../fields/validate.ts';
import type { Flow } from '../flow/flow.ts';
import { hasEnded, type Instance, type TaskVisit } from '../instance.ts';
import { attempt, type Refusal, type RefusalCode } from '../refusals/refusal.ts';
import { candidatesOfVisit } from '../routing/candidates.ts';
import { type Held, holdingsOf } from '../tree/held.ts';
import { capacityOf, workItemOf } from '../tree/waits.ts';
import { type Located, openVisits, openVisitsOf } from '../tree/walk.ts';
import { fileRightsAt } from '../turn/attachments.ts';
import type { Doc } from '../turn/doc.ts';
import { checkNewcomer } from '../turn/rights.ts';
import { Turn } from '../turn/turn.ts';
import { hiddenFrom } from './document.ts';
import { rehearse } from './preview.ts';
import type { HeldItem, Offer, Offers } from './types.ts';

export function startOffers(actor: string, world: Pick<World, 'directory'>, flows: readonly Flow[]): Flow[] {
  return world.directory.eligible(actor, 0) ? flows.filter((flow) => starterFor(flow, { person: actor }, world)) : [];
}

/** A command to try, with an example of what the person would add to it. */
type Trial = Offer & { example?: Partial<Command> };

/**
 * What a person can do now. It holds no rules of its own: each thing that they might do is rehearsed, and offered if
 * the engine would accept it.
 */
export function offersFor(
  family: Family,
  id: string,
  actor: string,
  world: World,
  fields?: Readonly<Record<string, unknown>>,
): Offers {
  const offers: Offers = { items: [], actions: [], unavailable: [], unread: [] };
  const instance = family.instance(id);
  if (!instance) return offers;
  const cleared = (world.directory.person(actor)?.clearance ?? 0) >= instance.secrecy;
  offers.unread = family.unreadMail(id, actor).map((mail) => (cleared ? mail : { ...mail, note: undefined }));
  const base = { id: 'offer', actor, instance: id };
  const doc = new Turn(family, world, { ...base, action: 'save' }, {}).edit(id, 'save');
  const refusalOf = (command: Omit<Command, keyof typeof base>, incomplete = true) =>
    rehearse(family, { ...base, ...command }, world, { incomplete }).refusal;
  const consider = ({ example, ...offer }: Trial) => {
    if (!refusalOf({ ...offer.command, ...example })) offers.actions.push(offer);
  };

  const holdings = holdingsOf(doc.instance, actor, world);
  for (const held of holdings) {
    const { item, visit } = held;
    if (refusalOf({ action: 'save', item })) continue;
    const described = describe(doc, held, hiddenFrom(instance, doc.flow, actor, holdings));
    offers.items.push(described);
    const typed = Object.fromEntries(Object.entries(fields ?? {}).filter(([key]) => described.editable.includes(key)));
    const usable = refusalOf({ action: 'save', item, fields: typed }) ? undefined : typed;
    for (const { key: disposal } of capacityOf(held.seat) ? [] : doc.flow.disposalsFrom(visit.status)) {
      const command = { action: 'send', item, disposal } as const;
      const refusal = described.blocked ?? refusalOf({ ...command, fields: usable });
      const formUnfinished = () =>
        !usable || FORM_CODES.includes(refusalOf({ ...command, fields: usable, opinion: '-' }, false)?.code);
      if (!refusal || (mayFollowFromForm(refusal) && formUnfinished())) offers.actions.push({ command });
      else offers.unavailable.push({ item, disposal, refusal });
    }
    if (visit.parked && !described.blocked)
      consider({ command: { action: 'send', item }, example: { fields: usable } });
    for (const trial of itemTrials(doc, held)) consider(trial);
  }
  for (const trial of documentTrials(doc, actor, holdings.length > 0)) consider(trial);
  return offers;
}

const FORM_CODES: readonly (RefusalCode | undefined)[] = ['field-required', 'invalid-fields'];
const mayFollowFromForm = ({ code }: Refusal) => ['condition-error', 'no-route', 'nobody', 'no-clerk'].includes(code);

function describe(doc: Doc, held: Held, hidden: readonly string[]): HeldItem {
  const { instance, flow } = doc;
  const { visit, seat } = held;
  const status = flow.settings(visit.status);
  const { canChange, kinds } = fileRightsAt(doc, visit.status, doc.entry.actor ?? '');
  return {
    ...workItemOf(instance, visit, seat, seat.item ?? { number: 0, since: visit.since }),
    editable: editableAt(flow, status).filter((key) => !hidden.includes(key)),
    required: requiredAt(flow, status),
    files: {
      changeable: instance.attachments.filter(canChange).map(({ id }) => id),
      kinds,
      required: status.files?.require ?? [],
    },
    blocked: seat.assists ? undefined : attempt(() => checkNobodyAwaited(doc, held)),
  };
}

/** Lets the person pick anyone who could be brought into the visit, and gives one such person to rehearse with. */
function newcomers(
  doc: Doc,
  located: Located<TaskVisit>,
  count: 'one' | 'many',
  seated: readonly { person: string }[],
): Pick<Trial, 'pick' | 'example'> {
  const { person: starter } = doc.instance.starter;
  const barred = attempt(() => checkNewcomer(doc, located, starter)) ? [starter] : [];
  const except = new Set([...seated.map(({ person }) => person), ...barred]);
  const someone = doc.world.directory.people.find(({ id }) => !except.has(id) && doc.canReceive(id));
  return { pick: { count, except: [...except] }, example: { to: someone ? [someone.id] : [] } };
}

function* itemTrials(doc: Doc, held: Held): Iterable<Trial> {
  const { item, visit, seat, site } = held;
  for (const action of ['save', 'reply', 'release'] as const) yield { command: { action, item } };
  if (visit.seats.length > 1) yield { command: { action: 'claim', item } };
  for (const status of returnTargets(site)) {
    yield { command: { action: 'return', item, status } };
    yield { command: { action: 'return', item, status, direct: true } };
  }
  yield { command: { action: 'circulate', item }, pick: { count: 'many' }, example: { to: [doc.entry.actor ?? ''] } };
  yield { command: { action: 'amend', item }, example: { urgency: doc.instance.urgency } };
  yield { command: { action: 'transfer', item }, ...newcomers(doc, held, 'one', visit.seats) };
  yield { command: { action: 'delegate', item }, ...newcomers(doc, held, 'one', [seat]) };
  for (const placement of ['alongside', 'before', 'after'] as const) {
    yield {
      command: { action: 'addSigner', item, placement },
      ...newcomers(doc, held, 'many', visit.mode === 'any' ? [seat] : visit.seats),
    };
  }
}

/** Of a wider fan, only this many visits or people are listed. The engine accepts commands for the others too. */
const MOST_LISTED = 50;

function* documentTrials(doc: Doc, actor: string, holds: boolean): Iterable<Trial> {
  const { instance, world, flow } = doc;
  for (const action of ['withdraw', 'urge', 'read', 'void', 'suspend', 'resume'] as const)
    yield { command: { action } };
  if (!holds) {
    yield { command: { action: 'circulate' }, pick: { count: 'many' }, example: { to: [actor] } };
    yield { command: { action: 'amend' }, example: { urgency: instance.urgency } };
  }
  if (hasEnded(instance)) return;
  const tasks = openVisitsOf(instance, 'task');
  for (const located of tasks.slice(0, MOST_LISTED)) yield* visitTrials(doc, located, actor, tasks);
  for (const { site, visit } of openVisits(instance).slice(0, MOST_LISTED)) {
    const several = visit.kind === 'subflow' && visit.children.length > 1;
    const people = several ? visit.children.slice(0, MOST_LISTED).map(({ person }) => person) : [site.branch.person];
    for (const from of people) yield { command: { action: 'cancel', status: visit.status, from } };
  }
  if (!world.admin) return;
  const items = tasks.flatMap(({ site, visit }) => (site.above ? itemIdsOf(instance, visit).slice(0, 1) : []));
  for (const item of [undefined, ...items.slice(0, MOST_LISTED)]) {
    for (const { key: status } of flow.file.statuses) yield { command: { action: 'jump', status, item } };
  }
}

const itemIdsOf = (instance: Instance, visit: TaskVisit) =>
  visit.seats.flatMap((seat) => (seat.item ? [workItemOf(instance, visit, seat, seat.item).id] : []));

function* visitTrials(
  doc: Doc,
  located: Located<TaskVisit>,
  actor: string,
  tasks: readonly Located[],
): Iterable<Trial> {
  const { visit } = located;
  const { status, seats } = visit;
  const { admin } = doc.world;
  const unsent = seats.filter(({ vote }) => !vote);
  const originals = seats.filter(({ addedBy, assists }) => addedBy === undefined && !assists);
  const manages = admin || visit.sender?.person === actor;
  if (manages) {
    const from = tasks.some(
      (other) => other !== located && other.visit.status === status && (admin || other.visit.sender?.person === actor),
    )
      ? seats[0]?.person
      : undefined;
    const among = visit.returned
      ? []
      : candidatesOfVisit(doc, located)
          .all()
          .map(({ person }) => person);
    const pick =
      among.length > 0
        ? { count: visit.mode === 'lead' ? ('one' as const) : ('many' as const), among, optional: true }
        : undefined;
    const stranded = pick && !originals.some(({ person }) => doc.canReceive(person));
    yield { command: { action: 'resend', status, from }, pick, example: stranded ? { to: among } : undefined };
  }
  const removable = unsent
    .filter((seat) => (manages || seat.addedBy === actor) && !(originals.length === 1 && originals[0] === seat))
    .map(({ person }) => person);
  if (removable.length > 0) {
    yield {
      command: { action: 'removeSigner', status },
      pick: { count: 'many', among: removable },
      example: { to: removable.slice(0, 1) },
    };
  }
  if (!admin) return;
  const others = unsent.filter(({ person }) => person !== actor);
  const anyone = newcomers(doc, located, 'one', seats);
  for (const { person: from } of others.slice(0, MOST_LISTED))
    yield { command: { action: 'transfer', status, from }, ...anyone };
  if (others.length === unsent.length) {
    yield {
      command: { action: 'addSigner', status, placement: 'alongside' },
      ...newcomers(doc, located, 'many', seats),
    };
  }
}
