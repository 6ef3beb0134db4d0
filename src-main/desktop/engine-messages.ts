/** What to make at the path before opening it. */
export type Making = 'sample' | Desktop.NewWorkspace;

/** `serve` comes with a port. */
export type ToEngine = { type: 'open'; path: string; making?: Making } | { type: 'serve' } | { type: 'stop' };

/** The one answer to `open`. */
export type FromEngine =
  { type: 'opened'; workspace: Desktop.Workspace } | { type: 'refused'; failure: Desktop.Failure };
