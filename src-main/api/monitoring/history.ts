import { URGENCIES } from '../../core/names.ts';
import type { Engine } from '../../engine/engine.ts';
import { perLane, type Sample } from '../../engine/statistics.ts';

const KIND = 'history';
const MINUTE = 60_000;
const DAY = 1_440 * MINUTE;
const SPANS = { hour: { length: 60 * MINUTE, step: MINUTE }, day: { length: DAY, step: 15 * MINUTE } };

/** `decided` counts the whole period, `depth` is its greatest, and `latency` its mean. */
export interface Period extends Sample {
  /** The most seen in the error queues, and among the dead letters. */
  retrying: number;
  dead: number;
}

const total = ({ decided }: Sample) => URGENCIES.reduce((sum, lane) => sum + decided[lane], 0);
const startOf = (at: number, step: number) => at - (at % step);

function merge(at: number, parts: Period[]): Period {
  const sum = (figure: (part: Period) => number) => parts.reduce((sum, part) => sum + figure(part), 0);
  const most = (figure: (part: Period) => number) => Math.max(0, ...parts.map(figure));
  const waited = sum((part) => part.latency * total(part));
  return {
    at,
    decided: perLane((lane) => sum(({ decided }) => decided[lane])),
    depth: perLane((lane) => most(({ depth }) => depth[lane])),
    latency: Math.round((100 * waited) / (sum(total) || 1)) / 100,
    retrying: most(({ retrying }) => retrying),
    dead: most(({ dead }) => dead),
  };
}

/** The last day's load by the minute. It is kept in the database, so it outlasts a restart and covers every engine. */
export class History {
  readonly #engine: Engine;
  #savedUpTo = Number.NEGATIVE_INFINITY;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** To be called about once a minute. An idle minute writes nothing. */
  async save(): Promise<Period[]> {
    const { minutes, upTo } = await this.#unsaved();
    const busy = minutes.filter((one) => total(one) + one.retrying + one.dead + Math.max(...Object.values(one.depth)));
    if (busy.length > 0) await this.#engine.entries.append(KIND, busy, DAY);
    this.#savedUpTo = upTo;
    return busy;
  }

  /** Oldest first, with no gaps. */
  async read(span: keyof typeof SPANS): Promise<{ step: number; periods: Period[] }> {
    const { length, step } = SPANS[span];
    const saved = (await this.#engine.entries.list<Period[]>(KIND)).flatMap(({ body }) => body);
    const steps = Map.groupBy([...saved, ...(await this.#unsaved()).minutes], ({ at }) => startOf(at, step));
    const first = startOf(this.#engine.clock.now(), step) - length + step;
    const starts = Array.from({ length: length / step }, (_, index) => first + index * step);
    return { step, periods: starts.map((at) => merge(at, steps.get(at) ?? [])) };
  }

  async #unsaved(): Promise<{ minutes: Period[]; upTo: number }> {
    const { series, errorQueues, dead } = await this.#engine.statistics();
    const failed = { retrying: errorQueues.reduce((sum, { depth }) => sum + depth, 0), dead: dead.depth };
    const seconds = series.filter(({ at }) => at > this.#savedUpTo).map((sample) => ({ ...sample, ...failed }));
    const minutes = [...Map.groupBy(seconds, ({ at }) => startOf(at, MINUTE))].map(([at, own]) => merge(at, own));
    return { minutes, upTo: seconds.at(-1)?.at ?? this.#savedUpTo };
  }
}
