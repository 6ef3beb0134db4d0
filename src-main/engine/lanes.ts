import { URGENCIES, type Urgency } from '../core/names.ts';
import type { Job } from './job.ts';

const BATCH_SIZE = 256;
/** The places in each batch that a lane with work keeps from the lanes above it. */
const RESERVED = 16;
/** The most that one instance puts into a batch. */
const TURN = 64;
const HIGHEST_FIRST = URGENCIES.toReversed();

/** One instance's commands in the order of arrival. A start is a line of its own. */
interface Line {
  lane: Urgency;
  jobs: Job[];
}

const keyOf = ({ id, command }: Job) => command.instance ?? id;

/** Chooses what goes into each batch. Lanes choose between instances, never within one. */
export class Lanes {
  readonly #lines = new Map<string | number, Line>();
  readonly #ready: Record<Urgency, Set<Line>> = { normal: new Set(), urgent: new Set(), critical: new Set() };
  readonly #toStore: Job[] = [];
  #paused: readonly Urgency[] = [];

  get hasWork(): boolean {
    return this.#toStore.length > 0 || URGENCIES.some((lane) => this.#ready[lane].size > 0);
  }

  add(job: Job, lane: Urgency): void {
    const line = this.#lines.get(keyOf(job)) ?? { lane, jobs: [] };
    this.#lines.set(keyOf(job), line);
    line.jobs.splice(line.jobs.findLastIndex(({ id }) => id < job.id) + 1, 0, job);
    if (job.deferred) this.#toStore.push(job);
    else this.#offer(line, lane);
  }

  /** Every line of these lanes is held, as behind a command in an error queue. The other lanes run. */
  pause(lanes: readonly Urgency[]): void {
    const resumed = this.#paused.filter((lane) => !lanes.includes(lane));
    this.#paused = lanes;
    for (const line of this.#lines.values()) if (resumed.includes(line.lane)) this.#offer(line, line.lane);
  }

  laneOf(job: Job): Urgency {
    return this.#lines.get(keyOf(job))?.lane ?? 'normal';
  }

  /** Has the job's line looked at again. A job stays in its line until it is removed. */
  wake(job: Job, lane?: Urgency): void {
    const line = this.#lines.get(keyOf(job));
    if (line) this.#offer(line, lane ?? line.lane);
  }

  remove(job: Job, lane?: Urgency): void {
    const line = this.#lines.get(keyOf(job));
    const index = line?.jobs.indexOf(job) ?? -1;
    if (!line || index < 0) return;
    line.jobs.splice(index, 1);
    if (line.jobs.length > 0) this.#offer(line, lane ?? line.lane);
    else {
      this.#ready[line.lane].delete(line);
      this.#lines.delete(keyOf(job));
    }
  }

  #offer(line: Line, lane: Urgency): void {
    if (line.lane !== lane) this.#ready[line.lane].delete(line);
    line.lane = lane;
    this.#ready[lane].add(line);
  }

  take(now: number): Job[] {
    const taken = this.#toStore.splice(0, BATCH_SIZE);
    const full = taken.length + BATCH_SIZE;
    for (const [index, lane] of HIGHEST_FIRST.entries()) {
      const most = full - RESERVED * HIGHEST_FIRST.slice(index + 1).filter((lower) => this.#ready[lower].size).length;
      const paused = this.#paused.includes(lane);
      for (const line of this.#ready[lane]) {
        if (taken.length >= most) break;
        this.#ready[lane].delete(line);
        takeFrom(line, now, taken, Math.min(most, taken.length + TURN), paused);
      }
    }
    return taken;
  }

  /** Whether a command numbered up to `id` can be tried now. */
  hasReadyUpTo(id: number): boolean {
    return URGENCIES.some((lane) => this.#ready[lane].values().some(({ jobs }) => (jobs[0]?.id ?? 0) <= id));
  }

  /** For each lane, how many wait outside the error queues, and since when. */
  depths(): Record<Urgency, { depth: number; since: number }> {
    const empty = () => ({ depth: 0, since: Number.POSITIVE_INFINITY });
    const depths = { normal: empty(), urgent: empty(), critical: empty() };
    for (const { lane, jobs } of this.#lines.values()) {
      for (const { row, arrivedAt } of jobs) {
        if (row?.state === 'retrying') continue;
        depths[lane].depth++;
        depths[lane].since = Math.min(depths[lane].since, arrivedAt);
      }
    }
    return depths;
  }
}

/** Behind a command in an error queue, only an admin's is tried, and any other that is not yet stored is stored. */
function takeFrom({ jobs }: Line, now: number, taken: Job[], most: number, paused: boolean): void {
  let held = paused;
  for (const job of jobs) {
    if (taken.length >= most || (job.deferred && !job.row)) return;
    if (job.dueAt !== undefined && job.dueAt > now) held = true;
    else if (!held || job.caller.admin) taken.push(job);
    else if (!job.row) {
      job.deferred = true;
      taken.push(job);
    }
  }
}
