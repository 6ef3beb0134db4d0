import type { Changes } from './changes.ts';
import { isOutage } from './peers/spool.ts';

/** An outage fails everything that is tried, and is logged once in this long. */
const REPORT_OUTAGE_EVERY = 30_000;

/** Announces the faults that no caller is told of. */
export function faultReporter({ events }: Changes): (error: unknown) => void {
  let outageReportedAt = Number.NEGATIVE_INFINITY;
  return (error) => {
    if (isOutage(error)) {
      if (performance.now() - outageReportedAt < REPORT_OUTAGE_EVERY) return;
      outageReportedAt = performance.now();
    }
    events.emit('fault', error);
  };
}
