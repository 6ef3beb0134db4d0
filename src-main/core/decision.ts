import type { Directory } from './directory/directory.ts';
import type { Fields } from './fields/schema.ts';
import type { Flow } from './flow/flow.ts';
import type { Attachment, Instance } from './instance.ts';
import type { Series } from './numbers.ts';
import type { Refusal } from './refusals/refusal.ts';
import type { Step } from './step.ts';
import type { Calendar } from './time/calendar.ts';

/**
 * The stored rows that a command may reach, read on demand. A caller whose rows are not yet in memory may throw from
 * any method, load them, and call `decide` again: it has changed nothing, and lets such errors through.
 */
export interface Family {
  instance(id: string): Instance | undefined;
  /** Only asked for steps that exist. Neighbouring steps, mostly earlier ones, tend to be asked for next. */
  step(instance: string, step: number): Step;
  participant(instance: string, person: string): Participant | undefined;
  participants(instance: string): readonly Participant[];
  unreadMail(instance: string, person: string): readonly Mail[];
}

/** Everything else that the rules depend on. Its methods may throw as `Family`'s do. */
export interface World {
  now: number;
  timeZone: string;
  directory: Directory;
  calendar: Calendar;
  /** The command comes with an admin's rights. */
  admin: boolean;
  /** What the command was sent with, for the log. */
  credential?: string;
  /** Without `version`, the current one. */
  flow(key: string, version?: number): Flow | undefined;
  /** A retired flow cannot be started by a command. Running documents still open it as a sub-flow. */
  isRetired?(flow: string): boolean;
  series(key: string): Series | undefined;
  /** The last number that the counter gave, or 0. */
  lastNumber(counter: Counter): number;
  /** The unvoided instance of the flow that has this business key. */
  businessKeyHolder(flow: string, businessKey: string): string | undefined;
  /** The size of stored content; undefined if there is none with that hash. */
  contentSize(content: string): number | undefined;
  newInstanceId(): string;
}

export type Decision = { refusal: Refusal } | Applied;

export interface Applied {
  refusal?: undefined;
  /** The instance that the command named or started. Its change comes first. */
  instance: string;
  changes: Change[];
  effects: Effect[];
  numbers: GivenNumber[];
}

/** One step of one instance, with the rows that follow from it. Nothing in it is ever mutated afterwards. */
export interface Change {
  before?: Instance;
  /** May be unended where `before` had ended: withdrawing a send brings back the children that it cancelled. */
  after: Instance;
  step: Step;
  opened: WorkItem[];
  closed: WorkItem[];
  /** Merged into the stored rows: `standing` keeps the greater, and `lastSend` is replaced when given. */
  participants: ParticipantChange[];
  mail: Mail[];
  /** The ids of mail now read. */
  read: string[];
  /** One row a visit: set to `at`, or removed without it. The engine removes a row when it fires it. */
  deadlines: { visit: number; at?: number }[];
}

export interface WorkItem {
  /** `INSTANCE.NUMBER`; never used again once closed. */
  id: string;
  number: number;
  instance: string;
  person: string;
  status: string;
  capacity?: 'assistant' | 'delegate';
  sender?: string;
  since: number;
}

/** How far a person has been involved. `sent` covers returning and replying, and is what the doing list asks. */
export const STANDING = { held: 1, acted: 2, sent: 3 } as const;

/** Someone who has acted in an instance, or held a work item in it that has since closed. */
export interface Participant {
  person: string;
  standing: number;
  /** The step of their latest send; 0 if there is none, or it was withdrawn. */
  lastSend: number;
}
export type ParticipantChange = Omit<Participant, 'lastSend'> & { lastSend?: number };

export const MAIL_KINDS = ['circulation', 'inform', 'main', 'copy', 'urge', 'reminder', 'voided', 'refused'] as const;
export type MailKind = (typeof MAIL_KINDS)[number];

export interface Mail {
  id: string;
  instance: string;
  person: string;
  kind: MailKind;
  /** The step whose document the reader is shown. */
  step: number;
  at: number;
  from?: string;
  note?: string;
  /** Fields kept from the reader, as they were from whoever mailed it. */
  hide?: readonly string[];
  /** In a circulation in turn: the reader's place among the step's `people`. */
  turn?: number;
  /** The unit that it was addressed to, and the draft that it opened there. Reading it signs for it (签收). */
  unit?: string;
  opened?: string;
  readAt?: number;
}

export interface Counter {
  series: string;
  /** Empty unless the series counts per company. */
  company: string;
  year: number;
}

export interface GivenNumber extends Counter {
  number: number;
  text: string;
  instance: string;
}

export type Effect = FilesEffect | MailFilesEffect | CallEffect | GenerateEffect | ContinueEffect | TextMessageEffect;

/** Make the working zone hold these files, keep the snapshot, and at an archived end move them to the archive. */
export interface FilesEffect {
  kind: 'files';
  instance: string;
  place: Instance['place'];
  attachments: readonly Attachment[];
  snapshot?: { number: number; person: string; at: number };
  archive?: boolean;
  filing?: Instance['filing'];
  /** Ordered by an admin, never by the rules: the snapshots go too. */
  purge?: true;
}

export interface MailFilesEffect {
  kind: 'mailFiles';
  instance: string;
  place: Instance['place'];
  step: number;
  folder: '传阅' | '阅办' | '主抄送';
  attachments: readonly Attachment[];
}

/**
 * Call the extension, then send an `answer`. A visit that was parked or suspended meanwhile calls again with the same
 * idempotency `key`.
 */
export interface CallEffect {
  kind: 'call';
  instance: string;
  visit: number;
  name: string;
  key: string;
  fields: Fields;
}

/** Fill each template from the document as it stood at `step`, store the results, then send `generated`. */
export interface GenerateEffect {
  kind: 'generate';
  instance: string;
  visit: number;
  step: number;
  /** Each has only the fields that everyone who may open it may see. */
  documents: { template: string; fields: Fields }[];
}

/** Send `continue`: the visit's awaited children have all ended. */
export interface ContinueEffect {
  kind: 'continue';
  instance: string;
  visit: number;
}

export interface TextMessageEffect {
  kind: 'textMessage';
  instance: string;
  reason: 'urge';
  people: string[];
  from?: string;
  /** Absent for a secret document. */
  title?: string;
}
