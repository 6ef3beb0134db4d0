import type { Words } from '../core/words.ts';

/** What to make at the path before opening it. */
export type Making = 'sample' | Desktop.NewWorkspace;

/** `passwords` are databases' URLs with their passwords. */
export type DatabaseJob = { database: string; passwords: string[] } & (
  | { type: 'test' }
  | { type: 'move'; source: string; target: string }
);

export type FromJob =
  | { type: 'progress'; step: Desktop.MoveProgress }
  | { type: 'tested'; result: Desktop.SelfTest }
  | { type: 'moved'; problems: Words[] }
  | { type: 'refused'; failure: Desktop.Failure };

/** `serve` comes with a port. */
export type ToEngine =
  | { type: 'open'; path: string; making?: Making; passwords: string[] }
  | DatabaseJob
  | { type: 'serve' }
  | { type: 'stop' };

/** Follows `opened`, whenever there are new dead letters. */
export type DeadLetters = { type: 'dead'; count: number };

/** The one answer to `open`. */
export type FromEngine =
  { type: 'opened'; workspace: Desktop.Workspace } | { type: 'refused'; failure: Desktop.Failure };
