import { Counter, Gauge, Registry } from 'prom-client';
import { URGENCIES } from '../../core/names.ts';
import type { Backlog, LaneStatistics, Statistics } from '../../engine/statistics.ts';

export interface Counts {
  faults: number;
  deadLetters: number;
}

/** Figures only. Every label is one of the engine's own words, so nothing that anyone typed can appear. */
export async function metricsOf(statistics: Statistics, counts: Counts): Promise<File> {
  const registry = new Registry();
  const named = (name: string, help: string) => ({ name: `liuzhuan_${name}`, help, registers: [registry] });
  function gauge(name: string, help: string, label: string, values: [string, number][]): void {
    const metric = new Gauge({ ...named(name, help), labelNames: [label] });
    for (const [key, value] of values) metric.set({ [label]: key }, value);
  }

  new Counter(named('commands_applied_total', 'Commands applied since the workspace was made')).inc(statistics.applied);
  new Counter(named('faults_total', 'Faults since this engine started')).inc(counts.faults);
  new Counter(named('dead_letters_total', 'New dead letters since this engine started')).inc(counts.deadLetters);
  new Gauge(named('resident_memory_bytes', "The process's resident memory")).set(process.memoryUsage.rss());

  const byLane = (name: string, help: string, figure: (lane: LaneStatistics) => number) =>
    gauge(
      `lane_${name}`,
      help,
      'lane',
      URGENCIES.map((lane) => [lane, figure(statistics.lanes[lane])]),
    );
  byLane('depth', 'Commands waiting', ({ depth }) => depth);
  byLane('oldest_age_seconds', 'How long the oldest has waited', ({ oldestAge }) => oldestAge / 1000);
  byLane('rate', 'Commands decided a second, over five seconds', ({ rate }) => rate);
  byLane('latency_seconds', 'Mean time to an answer, over five seconds', ({ latency }) => latency / 1000);
  byLane('paused', '1 while an admin has paused it', ({ paused }) => Number(paused));

  const { outbox, dead, refused, errorQueues } = statistics;
  const errors = Object.fromEntries(errorQueues.map((queue, index) => [`error_${index + 1}`, queue]));
  const byQueue = (name: string, help: string, figure: (queue: Backlog) => number) =>
    gauge(
      `queue_${name}`,
      help,
      'queue',
      Object.entries({ outbox, ...errors, dead, refused }).map(([key, queue]) => [key, figure(queue)]),
    );
  byQueue('depth', 'Commands and effects in it', ({ depth }) => depth);
  byQueue('oldest_age_seconds', 'How long the oldest has been stored', ({ oldestAge }) => oldestAge / 1000);

  return new File([await registry.metrics()], 'metrics.txt', { type: registry.contentType });
}
