import { URGENCIES, type Urgency } from '../core/names.ts';
import { readTally } from '../store/migrations/migrate.ts';
import type { Context } from './context.ts';

const SAMPLES_KEPT = 300;
/** Rates and latencies are over about this many seconds. */
const WINDOW = 5;

export type ByLane<T> = Record<Urgency, T>;

export interface Backlog {
  depth: number;
  /** In milliseconds; 0 when nothing waits. */
  oldestAge: number;
}

export interface LaneStatistics extends Backlog {
  paused: boolean;
  /** Commands decided a second. */
  rate: number;
  /** Mean milliseconds from arrival to answer. */
  latency: number;
}

/** One second. */
export interface Sample {
  at: number;
  decided: ByLane<number>;
  depth: ByLane<number>;
  latency: number;
}

export interface Statistics {
  at: number;
  /** Commands applied since the workspace was made. */
  applied: number;
  lanes: ByLane<LaneStatistics>;
  errorQueues: (Backlog & { delayMinutes: number })[];
  dead: Backlog;
  /** Refusals that nobody was waiting to hear. */
  refused: Backlog;
  outbox: Backlog;
  /** The last five minutes, oldest first. */
  series: Sample[];
}

/** How many wait, and when the first arrived. */
export interface Waiting {
  depth: number;
  since: number;
}

export const perLane = <T>(value: (lane: Urgency) => T): ByLane<T> => ({
  normal: value('normal'),
  urgent: value('urgent'),
  critical: value('critical'),
});
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (total: number, count: number) => (count ? Math.round((total / count) * 100) / 100 : 0);
const emptyTallies = () => perLane(() => ({ count: 0, waited: 0 }));

export class Meter {
  /** Commands applied or refused since the engine started. */
  decided = 0;
  readonly #series: Sample[] = [];
  #current = emptyTallies();
  /** The last whole seconds, then the current one. */
  #recent = [this.#current];
  #sampledAt = performance.now();

  count(lane: Urgency, waited: number): void {
    this.decided++;
    this.#current[lane].count++;
    this.#current[lane].waited += waited;
  }

  /** Ends the current second. */
  sample(at: number, lanes: ByLane<Waiting>): void {
    const second = this.#current;
    const total = (key: 'count' | 'waited') => sum(URGENCIES.map((lane) => second[lane][key]));
    const [decided, depth] = [perLane((lane) => second[lane].count), perLane((lane) => lanes[lane].depth)];
    this.#series.push({ at, decided, depth, latency: mean(total('waited'), total('count')) });
    if (this.#series.length > SAMPLES_KEPT) this.#series.shift();
    this.#sampledAt = performance.now();
    this.#current = emptyTallies();
    this.#recent = [...this.#recent.slice(-WINDOW), this.#current];
  }

  async statistics({ workspace, clock }: Context, lanes: ByLane<Waiting>, outbox: Waiting): Promise<Statistics> {
    const groups = await workspace.reader
      .selectFrom('T_Queue')
      .select(({ fn }) => ['state', 'attempts', fn.countAll<number>().as('depth'), fn.min('storedAt').as('since')])
      .where('state', 'in', ['retrying', 'dead', 'refused'])
      .groupBy(['state', 'attempts'])
      .execute();
    const applied = await readTally(workspace.reader, 'applied');
    const at = clock.now();
    const backlog = (parts: Waiting[]): Backlog => ({
      depth: sum(parts.map(({ depth }) => depth)),
      oldestAge: Math.max(0, ...parts.map(({ since }) => at - since)),
    });
    const inState = (wanted: string) => groups.filter(({ state }) => state === wanted);
    const seconds = Math.max(1, this.#recent.length - 1 + (performance.now() - this.#sampledAt) / 1_000);
    const delays = workspace.settings.errorQueues;
    return {
      at,
      applied,
      lanes: perLane((lane) => {
        const total = (key: 'count' | 'waited') => sum(this.#recent.map((second) => second[lane][key]));
        return {
          ...backlog([lanes[lane]]),
          paused: workspace.settings.pausedLanes.includes(lane),
          rate: mean(total('count'), seconds),
          latency: mean(total('waited'), total('count')),
        };
      }),
      errorQueues: delays.map((delayMinutes, index) => ({
        delayMinutes,
        ...backlog(inState('retrying').filter(({ attempts }) => Math.min(attempts, delays.length) === index + 1)),
      })),
      dead: backlog(inState('dead')),
      refused: backlog(inState('refused')),
      outbox: backlog([outbox]),
      series: [...this.#series],
    };
  }
}
