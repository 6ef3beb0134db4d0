import type { AnyCommand, Command, UnnamedSystemCommand } from '../command.ts';
import { decide } from '../decide.ts';
import {
  type Change,
  type Decision,
  type Effect,
  type Family,
  type GivenNumber,
  type Mail,
  type Participant,
  STANDING,
  type WorkItem,
  type World,
} from '../decision.ts';
import { Directory } from '../directory/directory.ts';
import type { DirectoryData } from '../directory/schema.ts';
import { Flow } from '../flow/flow.ts';
import type { FlowFile } from '../flow/schema.ts';
import { hasEnded, type Instance } from '../instance.ts';
import type { Refusal } from '../refusals/refusal.ts';
import type { Step } from '../step.ts';
import { nationalCalendar } from '../time/calendar.ts';
import type { Observed, OpenTarget, ScenarioSetup, ScenarioTarget } from './target.ts';

export interface Rows {
  instance: Instance;
  steps: Step[];
  todo: Map<string, WorkItem>;
  participants: Map<string, Participant>;
  mail: Mail[];
  deadlines: Map<number, number>;
}

const calendar = nationalCalendar();

/** A workspace held in memory: the same rules as the engine, with lists kept from the same changes. */
export class MemoryWorkspace implements Family {
  readonly rows = new Map<string, Rows>();
  readonly numbers: GivenNumber[] = [];
  /** Every effect that was ordered. Only continuations are carried out; a generated file is given no real text. */
  readonly effects: Effect[] = [];
  /** Refusals of the engine's own commands, which nobody is waiting to hear. */
  readonly unheard: { command: AnyCommand; refusal: Refusal }[] = [];
  readonly #setup: ScenarioSetup;
  readonly #flows = new Map<string, Flow[]>();
  readonly #sizes = new Map<string, number>();
  #instances = 0;
  directory: Directory;
  now: number;

  /** `directory` saves indexing the setup's people again. */
  constructor(setup: ScenarioSetup, now: number, directory = new Directory(setup.directory)) {
    this.#setup = setup;
    this.now = now;
    this.directory = directory;
    for (const file of setup.flows) this.publish(file);
  }

  publish(file: FlowFile): void {
    const versions = this.#flows.get(file.key) ?? [];
    this.#flows.set(file.key, [...versions, new Flow(file, versions.length + 1)]);
  }

  /** Content is never read here, so a serial number stands in for its hash. */
  store(text: string): string {
    const content = String(this.#sizes.size).padStart(64, '0');
    this.#sizes.set(content, new TextEncoder().encode(text).length);
    return content;
  }

  world(admin = false): World {
    const holdsKey = (flow: string, key: string) => (one: Instance) =>
      one.flow === flow && one.businessKey === key && one.state !== 'voided';
    return {
      now: this.now,
      timeZone: this.#setup.timeZone,
      directory: this.directory,
      calendar,
      admin,
      flow: (key, version) => this.#flows.get(key)?.at((version ?? 0) - 1),
      series: (key) => this.#setup.series.find((series) => series.key === key),
      lastNumber: ({ series, company, year }) =>
        this.numbers.findLast((given) => given.series === series && given.company === company && given.year === year)
          ?.number ?? 0,
      businessKeyHolder: (flow, key) =>
        [...this.rows.values()].map(({ instance }) => instance).find(holdsKey(flow, key))?.id,
      contentSize: (content) => this.#sizes.get(content),
      newInstanceId: () => `i${++this.#instances}`,
    };
  }

  instance(id: string): Instance | undefined {
    return this.rows.get(id)?.instance;
  }

  step(instance: string, number: number): Step {
    const step = this.rows.get(instance)?.steps[number - 1];
    if (!step) throw new Error(`${instance} has no step ${number}`);
    return step;
  }

  participant(instance: string, person: string): Participant | undefined {
    return this.rows.get(instance)?.participants.get(person);
  }

  participants(instance: string): Participant[] {
    return [...(this.rows.get(instance)?.participants.values() ?? [])];
  }

  unreadMail(instance: string, person: string): Mail[] {
    return this.rows.get(instance)?.mail.filter((mail) => mail.person === person && mail.readAt === undefined) ?? [];
  }

  /** Applies a command, and then the continuations that it sets off. */
  submit(command: AnyCommand, admin = false): Decision {
    const decision = decide(this, command, this.world(admin));
    if (decision.refusal) return decision;
    for (const change of decision.changes) this.#apply(change);
    for (const given of decision.numbers) this.numbers.push(given);
    for (const effect of decision.effects) {
      this.effects.push(effect);
      if (effect.kind === 'generate') {
        const { instance, visit, documents } = effect;
        const contents = documents.map(({ template }) => this.store(template));
        this.#carryOn({ action: 'generated', instance, visit, contents });
      }
      if (effect.kind === 'continue')
        this.#carryOn({ action: 'continue', instance: effect.instance, visit: effect.visit });
    }
    return decision;
  }

  advanceTo(instant: number): void {
    for (;;) {
      const alarms = [...this.rows.values()].flatMap((rows) =>
        [...rows.deadlines].map(([visit, at]) => ({ rows, visit, at })),
      );
      const [first] = alarms.filter(({ at }) => at <= instant).sort((a, b) => a.at - b.at);
      if (!first) break;
      this.now = Math.max(this.now, first.at);
      first.rows.deadlines.delete(first.visit);
      this.#carryOn({ action: 'deadline', instance: first.rows.instance.id, visit: first.visit });
    }
    this.now = instant;
  }

  observe({ instance, todo, participants, mail, steps }: Rows): Observed {
    const holders = new Set([...todo.values()].map(({ person }) => person));
    const senders = hasEnded(instance)
      ? []
      : [...participants.values()].filter(({ standing }) => standing === STANDING.sent);
    return {
      instance,
      todo: [...todo.values()],
      doing: senders.map(({ person }) => person).filter((person) => !holders.has(person)),
      unread: mail.filter(({ readAt }) => readAt === undefined),
      log: steps.map(({ entry }) => entry),
    };
  }

  #carryOn(unnamed: UnnamedSystemCommand): void {
    const { action, instance } = unnamed;
    const command = { id: `${action}-${instance}-${this.instance(instance)?.revision}`, ...unnamed };
    const { refusal } = this.submit(command);
    if (refusal && refusal.code !== 'visit-gone') this.unheard.push({ command, refusal });
  }

  #apply({ after, step, opened, closed, participants, mail, read, deadlines }: Change): void {
    const rows: Rows = this.rows.get(after.id) ?? {
      instance: after,
      steps: [],
      todo: new Map(),
      participants: new Map(),
      mail: [],
      deadlines: new Map(),
    };
    this.rows.set(after.id, rows);
    rows.instance = after;
    rows.steps.push(step);
    for (const { id } of closed) rows.todo.delete(id);
    for (const item of opened) rows.todo.set(item.id, item);
    for (const { person, standing, lastSend } of participants) {
      const known = rows.participants.get(person);
      rows.participants.set(person, {
        person,
        standing: Math.max(standing, known?.standing ?? 0),
        lastSend: lastSend ?? known?.lastSend ?? 0,
      });
    }
    if (mail.length + read.length > 0) {
      rows.mail = [
        ...rows.mail.map((letter) => (read.includes(letter.id) ? { ...letter, readAt: this.now } : letter)),
        ...mail,
      ];
    }
    for (const { visit, at } of deadlines) {
      if (at === undefined) rows.deadlines.delete(visit);
      else rows.deadlines.set(visit, at);
    }
  }
}

/** Runs scenarios on the pure core. */
export const openInMemory: OpenTarget = async (setup, clock) => targetOf(new MemoryWorkspace(setup, clock));

export function targetOf(workspace: MemoryWorkspace): ScenarioTarget {
  return {
    submit: async (command: Command, admin: boolean) => {
      const decision = workspace.submit(command, admin);
      return decision.refusal ? { refusal: decision.refusal } : { instance: decision.instance };
    },
    advanceTo: async (instant) => workspace.advanceTo(instant),
    answer: async (instance, visit, fields) =>
      workspace.submit({ id: `answer-${instance}-${visit}`, action: 'answer', instance, visit, fields }),
    store: async (text) => workspace.store(text),
    setDirectory: async (data: DirectoryData) => {
      workspace.directory = new Directory(data);
    },
    publish: async (file) => workspace.publish(file),
    family: async (id) =>
      [...workspace.rows.values()]
        .filter(({ instance }) => instance.family === id)
        .map((rows) => workspace.observe(rows)),
    close: async () => {},
  };
}
