import { sql } from 'kysely';
import type { Applied, Change, Counter, Family, Mail, Participant } from '../core/decision.ts';
import type { Instance } from '../core/instance.ts';
import type { Step } from '../core/step.ts';
import { bulkSelect, type Session } from './bulk.ts';
import { readFamily, readInstances, readMail, readSteps } from './instances.ts';

const STEPS_AT_ONCE = 16;
/** After this many members have been missed one by one, the rest of their family is loaded together. */
const MISSES_BEFORE_FAMILY = 4;

export interface Member {
  instance: Instance;
  participants: Map<string, Participant>;
}

/** Thrown through the rules for a row that is not in memory: load it, and run them again. */
export class NotLoaded {
  readonly load: () => Promise<unknown>;

  constructor(load: () => Promise<unknown>) {
    this.load = load;
  }
}

const selectParticipants = bulkSelect((db, ids: string[]) =>
  db.selectFrom('T_Participant').select(['instance', 'person', 'standing', 'lastSend']).where('instance', 'in', ids),
);
const selectKeyHolders = bulkSelect((db, keys: string[]) =>
  db
    .selectFrom('T_Instance')
    .select(['id', 'flow', 'businessKey'])
    .where('businessKey', 'in', keys)
    .where('state', '<>', sql.lit('voided')),
);

const holdsKey = (instance?: Instance) => instance !== undefined && instance.state !== 'voided';

export const counterKey = ({ series, company, year }: Counter): string => JSON.stringify([series, company, year]);

/** The rows of one transaction as the rules see them: loaded on demand, with the decisions made so far on top. */
export class FamilyRows implements Family {
  readonly #session: Session;
  readonly #hot?: { get(id: string): Member | undefined };
  readonly #members = new Map<string, Member | null>();
  readonly #steps = new Map<string, Step>();
  readonly #storedUnread = new Map<string, Mail[]>();
  readonly #newMail = new Map<string, Mail[]>();
  readonly #read = new Set<string>();
  readonly #counters = new Map<string, number>();
  readonly #loadedKeys = new Set<string>();
  readonly #keyHolders = new Map<string, string | undefined>();
  #misses = 0;

  /** `hot` holds members known to be current. `apply` changes them in place. */
  constructor(session: Session, hot?: { get(id: string): Member | undefined }) {
    this.#session = session;
    this.#hot = hot;
  }

  async run<T>(rules: () => T): Promise<T> {
    for (;;) {
      try {
        return rules();
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        await error.load();
      }
    }
  }

  async loadMembers(ids: readonly string[]): Promise<void> {
    const cold = [...new Set(ids.filter((id) => this.#inMemory(id) === undefined))];
    if (cold.length === 0) return;
    const instances = await readInstances(this.#session, cold);
    const participants = await selectParticipants(this.#session, cold);
    for (const id of cold) this.#members.set(id, null);
    for (const instance of instances) this.#members.set(instance.id, { instance, participants: new Map() });
    for (const { instance, ...one } of participants) this.#members.get(instance)?.participants.set(one.person, one);
  }

  async loadBusinessKeys(keys: readonly string[]): Promise<void> {
    for (const { id, flow, businessKey } of await selectKeyHolders(this.#session, keys)) {
      const key = `${flow} ${businessKey}`;
      if (!this.#keyHolders.has(key)) this.#keyHolders.set(key, id);
    }
    for (const key of keys) this.#loadedKeys.add(key);
  }

  #inMemory(id: string): Member | null | undefined {
    let member = this.#members.get(id);
    if (member === undefined) {
      member = this.#hot?.get(id);
      if (member) this.#members.set(id, member);
    }
    return member;
  }

  member(id: string): Member | undefined {
    const member = this.#inMemory(id);
    if (member !== undefined) return member ?? undefined;
    throw new NotLoaded(async () => {
      await this.loadMembers([id]);
      const family = this.#members.get(id)?.instance.family;
      if (++this.#misses < MISSES_BEFORE_FAMILY || family === undefined) return;
      this.#misses = 0;
      await this.loadMembers(await readFamily(this.#session.db, family));
    });
  }

  instance(id: string): Instance | undefined {
    return this.member(id)?.instance;
  }

  step(instance: string, step: number): Step {
    const found = this.#steps.get(`${instance} ${step}`);
    if (found) return found;
    throw new NotLoaded(async () => {
      for (const one of await readSteps(this.#session.db, instance, step - STEPS_AT_ONCE, step + STEPS_AT_ONCE)) {
        this.#steps.set(`${instance} ${one.entry.step}`, one);
      }
      if (!this.#steps.has(`${instance} ${step}`)) throw new Error(`Step ${step} of ${instance} is not in the log`);
    });
  }

  participant(instance: string, person: string): Participant | undefined {
    return this.member(instance)?.participants.get(person);
  }

  participants(instance: string): readonly Participant[] {
    return [...(this.member(instance)?.participants.values() ?? [])];
  }

  unreadMail(instance: string, person: string): readonly Mail[] {
    const key = `${instance} ${person}`;
    const stored = this.#storedUnread.get(key);
    if (stored) return [...stored, ...(this.#newMail.get(key) ?? [])].filter(({ id }) => !this.#read.has(id));
    throw new NotLoaded(async () => {
      const mail = await readMail(this.#session.db, instance, person);
      this.#storedUnread.set(
        key,
        mail.filter(({ readAt }) => readAt === undefined),
      );
    });
  }

  readonly lastNumber = (counter: Counter): number => {
    const last = this.#counters.get(counterKey(counter));
    if (last !== undefined) return last;
    throw new NotLoaded(async () => {
      const row = await this.#session.db
        .selectFrom('T_Counter')
        .select('last')
        .where((one) => one.and({ series: counter.series, company: counter.company, year: counter.year }))
        .executeTakeFirst();
      this.#counters.set(counterKey(counter), row?.last ?? 0);
    });
  };

  readonly businessKeyHolder = (flow: string, businessKey: string): string | undefined => {
    if (this.#loadedKeys.has(businessKey)) return this.#keyHolders.get(`${flow} ${businessKey}`);
    throw new NotLoaded(() => this.loadBusinessKeys([businessKey]));
  };

  /** Lets later commands see a decision. `note` is given each change with its member as it was before. */
  apply({ changes, numbers }: Applied, note: (change: Change, member: Member) => void): void {
    for (const change of changes) {
      const { after, step } = change;
      const member = (change.before && this.#members.get(after.id)) || { instance: after, participants: new Map() };
      note(change, member);
      member.instance = after;
      this.#members.set(after.id, member);
      this.#steps.set(`${after.id} ${step.entry.step}`, step);
      for (const { person, standing, lastSend } of change.participants) {
        const was = member.participants.get(person);
        const merged = { standing: Math.max(standing, was?.standing ?? 0), lastSend: lastSend ?? was?.lastSend ?? 0 };
        member.participants.set(person, { person, ...merged });
      }
      for (const mail of change.mail) this.addMail(mail);
      for (const id of change.read) this.#read.add(id);
      if (after.businessKey !== undefined && holdsKey(after) !== holdsKey(change.before)) {
        this.#keyHolders.set(`${after.flow} ${after.businessKey}`, holdsKey(after) ? after.id : undefined);
      }
    }
    for (const given of numbers) this.#counters.set(counterKey(given), given.number);
  }

  addMail(mail: Mail): void {
    const key = `${mail.instance} ${mail.person}`;
    this.#newMail.set(key, [...(this.#newMail.get(key) ?? []), mail]);
  }
}
