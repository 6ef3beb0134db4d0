import { EventEmitter } from 'node:events';
import type { Change } from '../core/decision.ts';
import type { Statistics } from './statistics.ts';

const GATHER_FOR = 100;

export type Topic =
  | 'flows'
  | 'retired'
  | 'drafts'
  | 'directory'
  | 'calendar'
  | 'series'
  | 'settings'
  | 'tokens'
  | 'entries'
  | 'queues'
  | 'zones';

/** What has been committed since the last one. */
export interface ChangeEvent {
  instances: string[];
  /** Those whose to-do, doing, done or mail may differ. */
  people: string[];
  topics: Topic[];
}

export interface EngineEvents {
  change: [ChangeEvent];
  /** After any change, and each second. */
  statistics: [Statistics];
  /** Another engine has changed these. Whoever keeps such things in memory reads them again. */
  outdated: [readonly Topic[]];
  /** A fault that no caller was told of, for the log. */
  fault: [unknown];
  /** A command or effect has become a dead letter. */
  dead: [];
}

/** Gathers what is committed, and announces it at most ten times a second. */
export class Changes {
  readonly events = new EventEmitter<EngineEvents>().setMaxListeners(0);
  /** Hears of this engine's own changes, to tell the other engines. */
  share?: (event: ChangeEvent) => void;
  readonly #instances = new Set<string>();
  readonly #people = new Set<string>();
  readonly #topics = new Set<Topic>();
  readonly #announced: () => void;
  #timer?: NodeJS.Timeout;

  constructor(announced: () => void) {
    this.#announced = announced;
  }

  /** `participants` gives all who took part in an instance. */
  applied(changes: readonly Change[], participants: (instance: string) => Iterable<string>): void {
    this.#schedule();
    if (!this.share && this.events.listenerCount('change') === 0) return;
    for (const { after, opened, closed, mail, step } of changes) {
      this.#instances.add(after.id);
      for (const rows of [opened, closed, mail]) for (const { person } of rows) this.#people.add(person);
      if (step.entry.actor !== undefined) this.#people.add(step.entry.actor);
    }
    for (const id of new Set(changes.map(({ after }) => after.id))) {
      for (const person of participants(id)) this.#people.add(person);
    }
  }

  touch(topic: Topic, people: readonly string[] = []): void {
    this.#topics.add(topic);
    for (const person of people) this.#people.add(person);
    this.#schedule();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      const event = { instances: [...this.#instances], people: [...this.#people], topics: [...this.#topics] };
      for (const gathered of [this.#instances, this.#people, this.#topics]) gathered.clear();
      if (event.instances.length + event.topics.length > 0) {
        this.share?.(event);
        this.events.emit('change', event);
      }
      this.#announced();
    }, GATHER_FOR).unref();
  }

  close(): void {
    clearTimeout(this.#timer);
  }
}
