/** Every size that the rules refuse beyond. docs/limits.md lists them for users. */
export const LIMITS = {
  key: 64,
  id: 128,
  name: 200,
  title: 500,
  opinion: 10_000,
  text: 10_000,
  longText: 200_000,
  tableRows: 2_000,
  /** The JSON text of all the fields of one instance. */
  fieldsSize: 2_000_000,
  attachments: 500,
  attachmentKinds: 50,
  fileName: 255,
  recipients: 10_000,
  /** Seats in one visit, branches of one split, or children of one sub-flow. */
  fanOut: 5_000,
  statuses: 2_000,
  disposals: 10_000,
  fields: 500,
  expression: 2_000,
  expressionDepth: 50,
  splitDepth: 20,
  familyDepth: 50,
  /** Statuses that a document may pass on one route without waiting for a person. */
  automaticSteps: 1_000,
  /** Statuses that one command may enter, over all its branches. */
  movesPerCommand: 50_000,
  fileSize: 5_000_000,
  /** Mail that is never read piles up for years, so its count stops here. */
  unreadCounted: 1_000,
} as const;
