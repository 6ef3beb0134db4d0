import type { LoadGenerator } from '../engine/drill/generator.ts';
import type { Engine } from '../engine/engine.ts';
import type { Extensions } from '../engine/extensions/extensions.ts';
import type { Sessions } from './access/sessions.ts';
import type { Monitor } from './monitoring/monitor.ts';
import type { Reader } from './readers.ts';

/** What the routes of one open workspace work with. */
export interface Services {
  engine: Engine;
  extensions: Extensions;
  sessions: Sessions;
  reader: Reader;
  monitor: Monitor;
  generator: LoadGenerator;
  /** A second thread, for the operations console's long reads, so that nobody's inbox waits behind them. */
  surveyor: Reader;
  /** A third, for filtered lists: a filter that matches little can have all of a long list read. */
  searcher: Reader;
  /** One at a time, so that the flows and scenarios that a proof has read still stand when it ends. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Fires when the host begins to close, and ends the event streams. */
  closing: AbortSignal;
  /** Where browsers reach the console, while it is served. */
  publicUrl?: string;
}

const FILTERS = ['search', 'flow', 'urgency', 'starter', 'kind'] as const;

export const readerFor = ({ reader, searcher }: Services, query: { [Filter in (typeof FILTERS)[number]]?: string }) =>
  FILTERS.some((filter) => query[filter]) ? searcher : reader;
