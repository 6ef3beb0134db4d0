import type { Command, InboxAction } from '../command.ts';
import type { Mail, WorkItem } from '../decision.ts';
import type { Fields } from '../fields/schema.ts';
import type { Mode } from '../flow/schema.ts';
import type { Instance, InstanceState } from '../instance.ts';
import type { Refusal } from '../refusals/refusal.ts';
import type { LogEntry } from '../step.ts';

/** Who is looking. An admin may look without being anyone in the directory. */
export interface Viewer {
  person?: string;
  admin: boolean;
  /** The work item whose branch to show the fields of, where they hold several. */
  item?: string;
}

type Heading = Pick<
  Instance,
  | 'id'
  | 'flow'
  | 'version'
  | 'state'
  | 'outcome'
  | 'title'
  | 'urgency'
  | 'secrecy'
  | 'businessKey'
  | 'documentNumber'
  | 'startedAt'
  | 'endedAt'
  | 'revision'
  | 'attachments'
>;

/** A document as one viewer may see it. */
export interface DocumentView extends Heading {
  /**
   * `full`: they took part, or are an admin. `mailed`: as it stood when mailed to them. `final`: the issued version
   * with no history. `outline`: an admin below its secrecy sees where it is, and nothing that it says.
   */
  access: 'full' | 'mailed' | 'final' | 'outline';
  starter: string;
  starterPost?: string;
  origin?: Pick<NonNullable<Instance['origin']>, 'kind' | 'instance'>;
  fields: Fields;
  /** Fields kept from this viewer. They are in neither `fields` nor `log`. */
  hidden: string[];
  todo: TodoEntry[];
  places: Place[];
  log: LogEntry[];
}

export interface TodoEntry {
  item: string;
  person: string;
  status: string;
}

/** A status where the document is waiting. */
export interface Place {
  status: string;
  since: number;
  due?: number;
  parked?: boolean;
  mode?: Mode;
  seats?: { person: string; state: 'open' | 'waiting' | 'sent'; assists?: boolean; delegate?: string }[];
  children?: { person: string; instance?: string; outcome?: string }[];
}

/** What a person can do with a document now. */
export interface Offers {
  /** Their work items, and those that they may act on as a proxy. */
  items: HeldItem[];
  actions: Offer[];
  /** Disposals of their items that the engine would refuse, and why. */
  unavailable: { item: string; disposal: string; refusal: Refusal }[];
  unread: readonly Mail[];
}

export interface HeldItem extends WorkItem {
  /** The fields that can be written there, and those that must be filled to send. */
  editable: string[];
  required: string[];
  /** The ids of the attachments that can be replaced, renamed or removed; the kinds that can be added, and must be. */
  files: { changeable: string[]; kinds: readonly string[]; required: readonly string[] };
  /** Why it cannot be sent yet: assistants or readers are awaited. */
  blocked?: Refusal;
}

/**
 * A command that the engine accepts once the person has added what only they know (`to`, an opinion, field values).
 * `send` is offered once for each disposal, `return` for each target and again with `direct`, `jump` for each status,
 * and `addSigner` for each placement.
 */
export interface Offer {
  command: { action: InboxAction } & Pick<Command, 'item' | 'disposal' | 'status' | 'direct' | 'placement' | 'from'>;
  /** `to` is needed (for `resend`, possible): from anyone active and cleared less `except`, or only from `among`. */
  pick?: { count: 'one' | 'many'; among?: string[]; except?: string[]; optional?: boolean };
}

/** Who would get the document if a command were sent, and why it would be refused. Nothing is changed. */
export interface Preview {
  refusal?: Refusal;
  /** The statuses with handlers that it reaches, even where it is refused for want of a choice or a field. */
  next: NextStatus[];
  /** Others in this visit, or other branches, must send before it moves on. */
  waitsForOthers: boolean;
  state?: InstanceState;
  outcome?: string;
}

export interface NextStatus {
  flow: string;
  status: string;
  name: string;
  mode: Mode | 'subflow' | 'each';
  candidates: string[];
  /** Who gets it under the command's `to`. To choose, send `to` as a map by `status`. */
  chosen: string[];
  canChoose: boolean;
  ordered: boolean;
}
