import type { Command } from './command.ts';
import type { Fields } from './fields/schema.ts';
import type { Mode } from './flow/schema.ts';
import type { Urgency } from './names.ts';

/**
 * The open part of a document, as plain JSON. Its size follows what is open, never its history: closed visits live
 * in the steps that closed them. The numbers of branches, visits, seats, items and mail all come from `serial`.
 */
export interface Instance extends Scope {
  id: string;
  /** The id of the instance that its children and successors descend from: the unit of locking and commit. */
  family: string;
  flow: string;
  version: number;
  state: InstanceState;
  outcome?: string;
  title: string;
  urgency: Urgency;
  secrecy: number;
  businessKey?: string;
  documentNumber?: string;
  starter: Acting;
  /** `[companyId, departmentId, yyyyMM]` of the starter at the start: where its files go in each zone. */
  place: [string, string, string];
  startedAt: number;
  endedAt?: number;
  /** The number of its latest step. Every change to an instance is one step. */
  revision: number;
  serial: number;
  attachments: readonly Attachment[];
  /** How many snapshots of its files have been ordered. */
  snapshots?: number;
  root: Branch;
  origin?: Origin;
  /** The versions of its sub-flows, and of theirs, as they were when it started. */
  versions?: Readonly<Record<string, number>>;
  handled?: Handled;
  /** What its files are archived under. */
  filing?: { department?: string; class?: string };
  /** For each migration, its step and the statuses that it renamed, or dropped from the path (null). */
  migrations?: readonly { step: number; statuses: Readonly<Record<string, string | null>> }[];
  /** For each handover, its step, the leaver and the heir. */
  handovers?: readonly { step: number; from: string; to: string }[];
  /** For each field (or `file:KIND`) that a status hides: the people who have held such a status, here or in an ancestor. */
  concealed?: Readonly<Record<string, readonly string[]>>;
  readings?: readonly Reading[];
  suspension?: { at: number; state: InstanceState };
  /** Time spent suspended. Deadlines are stored less this, so that one addition puts them all off. */
  pausedFor?: number;
  /** Set while the parent's visit is parked by a direct return. */
  parked?: boolean;
  /** Passes through a split that were merged again: split visit to the step that holds its latest record. */
  remerged?: Readonly<Record<number, number>>;
}

export const INSTANCE_STATES = ['draft', 'running', 'suspended', 'completed', 'voided'] as const;
export type InstanceState = (typeof INSTANCE_STATES)[number];
export const hasEnded = ({ state }: { state: InstanceState }): boolean => state === 'completed' || state === 'voided';

/** Field values. A branch's scope holds only the fields that its join merges. */
export interface Scope {
  fields: Readonly<Fields>;
  /** The step that last changed each field, for `seen`. */
  changedAt?: Readonly<Record<string, number>>;
}

/** A person in one of their posts; without `post`, the main one. */
export interface Acting {
  person: string;
  post?: string;
}

export interface Attachment {
  id: string;
  name: string;
  /** SHA-256 of the bytes, in hex. */
  content: string;
  size: number;
  addedBy: string;
  addedAt: number;
  kind?: string;
  /** The attachment that it is a new version of, and its own number in that line. The first has neither. */
  replaces?: string;
  version?: number;
  /** The template that made it. A person's own version of it has none. */
  template?: string;
}

export interface Origin {
  kind: 'child' | 'successor' | 'received';
  instance: string;
  status: string;
  depth: number;
  /** The parent's visit, when it waits for this child. */
  awaitedBy?: number;
  /** Who is still to get a child of a sub-flow that runs in turn and is not awaited. */
  relay?: readonly Acting[];
  /** The mail that a received document came with. */
  mail?: string;
}

/** For the statuses that some `handledBy` names: who sent or returned in the latest visit where anyone did. */
export type Handled = Readonly<
  Record<string, { visit: number; people: readonly Acting[]; earlier?: readonly Acting[] }>
>;

/** A circulation that keeps a holder from sending. */
export interface Reading {
  step: number;
  seat: number;
  person: string;
  unread: number;
}

/** One line of travel. The root is one; a split holds one for each way that it opened. */
export interface Branch {
  id: number;
  path: Path;
  /** Where it is. Absent once it has arrived at its join, or the instance has completed. */
  at?: Visit;
  arrival?: Arrival;
  scope?: Scope;
  /** Whom an `each` split opened it for. */
  person?: string;
  handled?: Handled;
}

interface Arrival {
  step: number;
  order: number;
  sender: string;
  /** Its join has fired on it once, so it can no longer be withdrawn. */
  sealed?: boolean;
}

/** What a branch remembers of the way here: at most one entry for each status and field. */
export interface Path {
  stops: readonly Stop[];
  /** The fields that routing read, with the step that last did. */
  reads?: Readonly<Record<string, number>>;
}

/** A status that can be returned to, and the closed visit (or the pass through a split) that holds the details. */
export type Stop = readonly [status: string, step: number, visit: number];

export type Visit = TaskVisit | SplitVisit | SubflowVisit | CallVisit;

export interface VisitBase {
  id: number;
  status: string;
  /** The step that opened it, and when. */
  step: number;
  since: number;
  sender?: Acting;
  /** The disposal that entered it. */
  via?: string;
  deadline?: VisitDeadline;
  /** It cannot be left until the engine has made its attachments from their templates. */
  generating?: boolean;
}

/** Times are less the instance's `pausedFor`. */
interface VisitDeadline {
  from: number;
  due?: number;
  /** The next reminder or expiry. */
  next?: number;
  /** An admin has set it, so the flow's own setting no longer moves it. */
  extended?: boolean;
}

/** A stay in a start or task status. */
export interface TaskVisit extends VisitBase {
  kind: 'task';
  mode: Mode;
  seats: readonly Seat[];
  claimedBy?: number;
  /** Someone here has returned, replied, transferred, delegated or added a signer. */
  touched?: boolean;
  /** Opened by a return. Its candidates are still judged from whoever first sent the document here. */
  returned?: { firstSender?: Acting };
  parked?: Parked;
}

export interface Seat extends Acting {
  id: number;
  assists?: boolean;
  addedBy?: string;
  /** Seats that must send before this one has its turn. */
  after?: readonly number[];
  delegate?: string;
  vote?: Vote;
  /** Present while it is a work item. A seat whose turn comes again gets a new number. */
  item?: { number: number; since: number };
}

export type Choice = Pick<Command, 'to' | 'assist' | 'inform'>;

interface Vote extends Choice {
  step: number;
  /** Absent when it asks to bring back what a direct return parked. */
  disposal?: string;
}

/** What a direct return set aside: the branch that it emptied, then each arrived branch that it reopened within. */
export interface Parked {
  levels: readonly ParkedLevel[];
  /** The fields that routing read on the way, with their values at the return. */
  watched: Readonly<Fields>;
  /** The instance's `pausedFor` at the return. */
  pausedFor?: number;
}

export interface ParkedLevel {
  branch: number;
  path: Path;
  at?: Visit;
  arrival?: Arrival;
  /** Where a pass through a split was reopened here: what its join had made of the merged fields, and their values. */
  merge?: { joined: Readonly<Fields>; current: Readonly<Fields> };
}

export interface SplitVisit extends VisitBase {
  kind: 'split';
  branches: Branch[];
  /** How many its join cancelled. They still count in `wf.total` when a return makes it fire again. */
  cancelled?: number;
}

export interface SubflowVisit extends VisitBase {
  kind: 'subflow';
  children: readonly Child[];
}

/** Without `instance`, it is still to start. */
export interface Child extends Acting {
  instance?: string;
  outcome?: string;
}

export interface CallVisit extends VisitBase {
  kind: 'call';
  /** What the sender chose, for the status after the call. */
  choice: Choice;
  /** Statuses passed since a person last held the document. */
  hops: number;
}
