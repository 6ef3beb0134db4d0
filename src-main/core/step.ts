import type { AnyCommand, Command } from './command.ts';
import type { Fields } from './fields/schema.ts';
import type { Mode } from './flow/schema.ts';
import type { Acting, Attachment, Branch, InstanceState, Path, Seat, SplitVisit } from './instance.ts';
import type { Urgency } from './names.ts';

/** One row of an instance's append-only history: what people read, and what the rules may need again. */
export interface Step {
  entry: LogEntry;
  record: StepRecord;
}

/** What a command on another member of the family did to this one. */
type FamilyEvent = 'open' | 'childEnded' | 'drop' | 'park' | 'restore';

/** As many as the log shows of a list of people. */
export const NAMES_KEPT = 6;

export interface LogEntry {
  /** Counts from 1. */
  step: number;
  at: number;
  command: string;
  action: AnyCommand['action'] | FamilyEvent;
  /** Absent for what the engine did by itself. */
  actor?: string;
  /** The actor's name, department and post as they were then. */
  who?: { name: string; department?: string; post?: string };
  /** The person whose proxy the actor was. */
  onBehalfOf?: { id: string; name: string };
  capacity?: 'assistant' | 'delegate' | 'admin';
  credential?: string;
  status?: string;
  item?: string;
  disposal?: string;
  /** Where a return or jump went. */
  target?: string;
  direct?: boolean;
  placement?: Command['placement'];
  /** Whom the action was about: readers, added or removed signers, a new holder, those urged or reminded. */
  people?: readonly string[];
  /** The names that the first `NAMES_KEPT` of `people`, and of each move's, had then. */
  names?: Record<string, string>;
  opinion?: string;
  /** The new values of what changed, as the actor's branch saw them. */
  fields?: Fields;
  /** For those of `fields` that only a branch holds until its join: what stands outside the split. */
  outside?: Fields;
  heading?: { title?: string; urgency?: Urgency; secrecy?: number };
  attachments?: { added: Attachment[]; removed: string[] };
  documentNumber?: string;
  /** The statuses entered, in order. */
  moves?: Move[];
  /** The step that a withdrawal undid. */
  undoes?: number;
  /** The versions that a migration went between. */
  versions?: { from: number; to: number };
  /** The deadline that an admin set. */
  until?: number;
  /** Present when the step changed it. */
  state?: InstanceState;
  outcome?: string;
  business?: Command['business'];
  imported?: Command['imported'];
}

export interface Move {
  status: string;
  via?: string;
  /** Who got it there. */
  people?: string[];
  skipped?: 'nobody' | 'repeat';
  /** The children, successor or received documents that it opened. */
  instances?: string[];
}

export interface StepRecord {
  visits?: ClosedVisit[];
  /** The work items that the step closed. */
  items?: (readonly [item: number, person: string, status: string])[];
  undo?: Undo;
  /** What the branch that its mail came from had written in the merged fields. */
  mailedFields?: Readonly<Fields>;
}

export type ClosedVisit = ClosedTask | ClosedPass;

export interface ClosedTask {
  kind: 'task';
  id: number;
  /** Its branch's path when it opened. */
  path: Path;
  mode: Mode;
  /** Who gets it if the document is returned here. */
  seats: readonly Pick<Seat, 'person' | 'post' | 'addedBy'>[];
  sender?: Acting;
  via?: string;
}

/** A split whose join fired, with the branches that had arrived. */
export interface ClosedPass {
  kind: 'pass';
  id: number;
  path: Path;
  split: SplitVisit;
  /** The merged fields as they were before the join fired. */
  before: Readonly<Fields>;
}

export type Undo = { person: string; status: string; visit: number } & (VoteUndo | MoveUndo);

/** A send that left its visit open. */
export interface VoteUndo {
  kind: 'vote';
  seat: Seat;
}

export interface MoveUndo {
  kind: 'move';
  /** The outermost branch that the send moved, as it stood before. */
  before: Branch;
  /** The visits that it left waiting. */
  opened: number[];
  /** The instance's `pausedFor` at the send. */
  pausedFor?: number;
  /** The fields that its joins merged into, as they were. */
  unmerged?: Fields;
  children?: string[];
  /** The children that it cancelled, with the states to bring them back to. */
  dropped?: (readonly [instance: string, state: InstanceState])[];
}
