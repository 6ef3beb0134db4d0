import { type Change, type GivenNumber, type Mail, STANDING, type WorkItem } from '../core/decision.ts';
import { hasEnded, type Instance } from '../core/instance.ts';
import type { Step } from '../core/step.ts';
import { bulkDelete, bulkInsert, bulkUpdate, type RowOf, type Session } from './bulk.ts';
import { counterKey, type Member } from './family-rows.ts';
import { bodyOf, notePageChanges, type PageChanges } from './seat-pages.ts';

const MOVING = ['revision', 'updatedAt', 'body'] as const;
const HEADING = ['version', 'state', 'outcome', 'title', 'urgency', 'secrecy', 'documentNumber', 'endedAt'] as const;
const FIXED = ['family', 'flow', 'businessKey', 'startedAt'] as const;

const insertInstances = bulkInsert('T_Instance', ['id', ...MOVING, ...HEADING, 'starter', ...FIXED]);
const updateHeadings = bulkUpdate('T_Instance', [...MOVING, ...HEADING, 'starter'], ['id']);
/** Most steps leave the heading alone, and so every index. */
const updateBodies = bulkUpdate('T_Instance', MOVING, ['id']);
const deletePages = bulkDelete('T_SeatPage', ['instance', 'visit', 'page']);
const updatePages = bulkUpdate('T_SeatPage', ['seats'], ['instance', 'visit', 'page']);
const insertPages = bulkInsert('T_SeatPage', ['instance', 'visit', 'page', 'seats']);
const insertSteps = bulkInsert('T_Step', ['instance', 'step', 'caller', 'entry', 'record']);
const deleteItems = bulkDelete('T_WorkItem', ['instance', 'number']);
const insertItems = bulkInsert('T_WorkItem', ['instance', 'number', 'person', 'status', 'capacity', 'sender', 'since']);
const updateParticipants = bulkUpdate('T_Participant', ['standing', 'lastSend', 'at'], ['instance', 'person']);
const endParticipants = bulkUpdate('T_Participant', ['endedAt'], ['instance']);
const insertParticipants = bulkInsert('T_Participant', ['instance', 'person', 'standing', 'lastSend', 'at', 'endedAt']);
const insertMail = bulkInsert('T_Mail', [
  'id',
  'instance',
  'person',
  'kind',
  'step',
  'at',
  'from',
  'note',
  'turn',
  'unit',
  'opened',
  'hide',
  'refusal',
]);
const markRead = bulkUpdate('T_Mail', ['readAt'], ['id']);
export const deleteDeadlines = bulkDelete('T_Deadline', ['instance', 'visit']);
const insertDeadlines = bulkInsert('T_Deadline', ['instance', 'visit', 'at']);
const deleteCounters = bulkDelete('T_Counter', ['series', 'company', 'year']);
const insertCounters = bulkInsert('T_Counter', ['series', 'company', 'year', 'last']);
const insertNumbers = bulkInsert('T_Number', ['series', 'company', 'year', 'number', 'text', 'instance', 'at']);

const endOf = (instance: Instance) => (hasEnded(instance) ? (instance.endedAt ?? null) : null);

function headingOf(instance: Instance) {
  const { version, state, outcome = null, title, urgency, secrecy, documentNumber = null } = instance;
  return [
    version,
    state,
    outcome,
    title,
    urgency,
    secrecy,
    documentNumber,
    endOf(instance),
    instance.starter.person,
  ] as const;
}

export interface Touched {
  member: Member;
  /** As the database has it. */
  stored?: Instance;
  /** The participants to write, and whether the database has each. */
  people: Map<string, boolean>;
  /** Of its body, once written. */
  length: number;
}

/**
 * What a batch's decisions do to the tables, netted so that each row is written once. The key of `T_Step` is the
 * revision check: a writer that decided on a stale instance inserts a step that is already there.
 */
export class InstanceWrites {
  readonly touched = new Map<string, Touched>();
  readonly deadlines = new Map<string, { instance: string; visit: number; at?: number }>();
  readonly #now: number;
  readonly #steps: [instance: string, step: Step, caller: string | null][] = [];
  readonly #opened = new Map<string, WorkItem>();
  readonly #closed: RowOf<typeof deleteItems>[] = [];
  readonly #mail: RowOf<typeof insertMail>[] = [];
  readonly #read: RowOf<typeof markRead>[] = [];
  readonly #numbers: GivenNumber[] = [];

  constructor(now: number) {
    this.#now = now;
  }

  /** `member` is as it was before the change. */
  note(change: Change, member: Member, caller: string | null): void {
    const { id } = change.after;
    let touched = this.touched.get(id);
    if (!touched) {
      touched = { member, stored: change.before, people: new Map(), length: 0 };
      this.touched.set(id, touched);
    }
    this.#steps.push([id, change.step, caller]);
    for (const item of change.closed) if (!this.#opened.delete(item.id)) this.#closed.push([id, item.number]);
    for (const item of change.opened) this.#opened.set(item.id, item);
    for (const { person, standing, lastSend } of change.participants) {
      const was = member.participants.get(person);
      const same = was && standing <= was.standing && standing < STANDING.sent && lastSend === undefined;
      if (!same && !touched.people.has(person)) touched.people.set(person, was !== undefined);
    }
    for (const mail of change.mail) this.addMail(mail);
    for (const mail of change.read) this.#read.push([this.#now, mail]);
    for (const deadline of change.deadlines)
      this.deadlines.set(`${id} ${deadline.visit}`, { instance: id, ...deadline });
  }

  addMail(mail: Mail, refusal: string | null = null): void {
    const {
      id,
      instance,
      person,
      kind,
      step,
      at,
      from = null,
      note = null,
      turn = null,
      unit = null,
      opened = null,
    } = mail;
    const hide = mail.hide ? JSON.stringify(mail.hide) : null;
    this.#mail.push([id, instance, person, kind, step, at, from, note, turn, unit, opened, hide, refusal]);
  }

  addNumbers(numbers: readonly GivenNumber[]): void {
    for (const given of numbers) this.#numbers.push(given);
  }

  /** The rows that take longest to serialise go last, so that a server is at work on the others meanwhile. */
  async flush(session: Session): Promise<void> {
    await deleteItems(session, this.#closed);
    await insertItems(
      session,
      Array.from(
        this.#opened.values(),
        ({ instance, number, person, status, capacity = null, sender = null, since }) => {
          return [instance, number, person, status, capacity, sender, since];
        },
      ),
    );
    await this.#flushParticipants(session);
    await insertMail(session, this.#mail);
    await markRead(session, this.#read);
    if (this.deadlines.size > 0) await this.#flushDeadlines(session);
    if (this.#numbers.length > 0) await this.#flushNumbers(session);
    await this.#flushInstances(session);
    await insertSteps(
      session,
      this.#steps.map(([id, { entry, record }, caller]) => {
        return [id, entry.step, caller, JSON.stringify(entry), JSON.stringify(record)];
      }),
    );
  }

  async #flushInstances(session: Session): Promise<void> {
    const created: RowOf<typeof insertInstances>[] = [];
    const headings: RowOf<typeof updateHeadings>[] = [];
    const bodies: RowOf<typeof updateBodies>[] = [];
    const pages: PageChanges = { removed: [], changed: [], added: [] };
    for (const touched of this.touched.values()) {
      const {
        stored,
        member: { instance },
      } = touched;
      const { id, revision, family, flow, businessKey = null, startedAt } = instance;
      const body = bodyOf(instance);
      touched.length = body.length;
      notePageChanges(stored, instance, pages);
      if (!stored) {
        const fixed = [family === id ? null : family, flow, businessKey, startedAt] as const;
        created.push([id, revision, this.#now, body, ...headingOf(instance), ...fixed]);
      } else if (
        stored.starter.person === instance.starter.person &&
        HEADING.every((column) => stored[column] === instance[column])
      ) {
        bodies.push([revision, this.#now, body, id]);
      } else headings.push([revision, this.#now, body, ...headingOf(instance), id]);
    }
    await updateBodies(session, bodies);
    // Before the inserts, since voiding frees a business key for a start in the same batch.
    await updateHeadings(session, headings);
    await insertInstances(session, created);
    await deletePages(session, pages.removed);
    await updatePages(session, pages.changed);
    await insertPages(session, pages.added);
  }

  async #flushParticipants(session: Session): Promise<void> {
    const changed: RowOf<typeof updateParticipants>[] = [];
    const ended: RowOf<typeof endParticipants>[] = [];
    const joined: RowOf<typeof insertParticipants>[] = [];
    for (const [id, { member, stored, people }] of this.touched) {
      const endedAt = endOf(member.instance);
      if (stored && endOf(stored) !== endedAt) ended.push([endedAt, id]);
      for (const [person, isStored] of people) {
        const { standing = 0, lastSend = 0 } = member.participants.get(person) ?? {};
        if (isStored) changed.push([standing, lastSend, this.#now, id, person]);
        else joined.push([id, person, standing, lastSend, this.#now, endedAt]);
      }
    }
    await updateParticipants(session, changed);
    await endParticipants(session, ended);
    await insertParticipants(session, joined);
  }

  async #flushDeadlines(session: Session): Promise<void> {
    const deadlines = [...this.deadlines.values()];
    await deleteDeadlines(
      session,
      deadlines.map(({ instance, visit }) => [instance, visit]),
    );
    await insertDeadlines(
      session,
      deadlines.flatMap(({ instance, visit, at }) => (at === undefined ? [] : [[instance, visit, at]])),
    );
  }

  async #flushNumbers(session: Session): Promise<void> {
    const latest = [...new Map(this.#numbers.map((given) => [counterKey(given), given])).values()];
    await deleteCounters(
      session,
      latest.map(({ series, company, year }) => [series, company, year]),
    );
    await insertCounters(
      session,
      latest.map(({ series, company, year, number }) => [series, company, year, number]),
    );
    await insertNumbers(
      session,
      this.#numbers.map((one) => [one.series, one.company, one.year, one.number, one.text, one.instance, this.#now]),
    );
  }
}
