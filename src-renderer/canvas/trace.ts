import type { FlowFile } from '../../src-main/core/flow/schema.ts';
import type { LogEntry } from '../../src-main/core/step.ts';

/** A move that no disposal draws. */
export interface Leap {
  action: 'return' | 'jump';
  from: string;
  to: string;
}

export interface Trace {
  /** Each status that the document has entered, with the names of those who sent or returned it there. */
  visited: Map<string, Set<string>>;
  taken: Set<string>;
  leaps: Leap[];
}

/** The disposals that scenarios take, with the statuses at their ends. */
export function traceOfCoverage({ disposals }: FlowFile, covered: ReadonlySet<string>): Trace {
  const statuses = disposals.filter(({ key }) => covered.has(key)).flatMap(({ from, to }) => [from, to]);
  return { visited: new Map(statuses.map((key) => [key, new Set()])), taken: new Set(covered), leaps: [] };
}

/** The way that a document has gone. A send that was withdrawn leaves no mark. */
export function traceOf(log: readonly LogEntry[]): Trace {
  const undone = new Set(log.map((entry) => entry.undoes));
  const visited: Trace['visited'] = new Map();
  const taken = new Set<string>();
  const leaps = new Map<string, Leap>();
  const visit = (status: string) => {
    const names = visited.get(status) ?? new Set();
    visited.set(status, names);
    return names;
  };

  for (const { step, action, status, target, disposal, who, moves = [] } of log) {
    if (status) visit(status);
    if (undone.has(step)) continue;
    if (status && who && (disposal || action === 'send' || action === 'return')) visit(status).add(who.name);
    if (status && target && (action === 'return' || action === 'jump')) {
      leaps.set(`${action} ${status} ${target}`, { action, from: status, to: target });
    }
    for (const move of moves) {
      visit(move.status);
      if (move.via) taken.add(move.via);
    }
  }
  return { visited, taken, leaps: [...leaps.values()] };
}
