import type { Engine } from '../../engine/engine.ts';
import { History } from './history.ts';
import { Log } from './log.ts';

const SAVE_EVERY = 60_000;

/** Keeps an open workspace's log, its history and the counts behind its metrics. */
export class Monitor {
  readonly history: History;
  readonly #engine: Engine;
  readonly #log: Log;
  readonly #counts = { faults: 0, deadLetters: 0 };
  readonly #timer: NodeJS.Timeout;
  #deadLogged = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.history = new History(engine);
    this.#log = new Log(engine.dir, engine.id);
    this.#log.note('opened', { node: process.version, mode: engine.catalog.settings.mode });
    engine.events.on('fault', (error) => {
      this.#counts.faults++;
      this.#log.fault(error);
    });
    engine.events.on('dead', () => this.#counts.deadLetters++);
    this.#timer = setInterval(() => this.#save(), SAVE_EVERY).unref();
  }

  async metrics(): Promise<File> {
    const { metricsOf } = await import('./metrics.ts');
    return metricsOf(await this.#engine.statistics(), this.#counts);
  }

  /** The log stays open while the engine closes, to hear its last faults. */
  async closeEngine(): Promise<void> {
    clearInterval(this.#timer);
    await this.#save();
    await this.#engine.close().finally(() => {
      this.#log.note('closed');
      return this.#log.close();
    });
  }

  async #save(): Promise<void> {
    const count = this.#counts.deadLetters - this.#deadLogged;
    this.#deadLogged += count;
    if (count > 0) this.#log.note('new dead letters', { count });
    try {
      for (const minute of await this.history.save()) this.#log.note('load', minute);
    } catch (error) {
      this.#log.fault(error);
    }
  }
}
