import type { Kysely } from 'kysely';
import type { Mail, WorkItem } from '../core/decision.ts';
import type { InstanceState } from '../core/instance.ts';
import type { Urgency } from '../core/names.ts';
import type { ZoneName } from './settings.ts';

/** Every instant is milliseconds since 1970, and every `Json` column is JSON text. */
type Json = string;

export interface InstanceTable {
  /** Sorts by the time of creation. */
  id: string;
  /** Null for the first member of a family. */
  family: string | null;
  flow: string;
  version: number;
  state: InstanceState;
  outcome: string | null;
  title: string;
  urgency: Urgency;
  secrecy: number;
  businessKey: string | null;
  documentNumber: string | null;
  starter: string;
  startedAt: number;
  updatedAt: number;
  endedAt: number | null;
  revision: number;
  /** The `Instance` less its long lists of seats: read it with `readInstances`. */
  body: Json;
}

export interface SeatPageTable {
  instance: string;
  visit: number;
  page: number;
  seats: Json;
}

interface StepTable {
  instance: string;
  step: number;
  /** Who sent the command; empty for the engine. Null where the command named another member of the family. */
  caller: string | null;
  entry: Json;
  record: Json;
}

/** Open items only. An item's id is `INSTANCE.NUMBER`. */
export interface WorkItemTable {
  instance: string;
  number: number;
  person: string;
  status: string;
  capacity: NonNullable<WorkItem['capacity']> | null;
  sender: string | null;
  since: number;
}

interface ParticipantTable {
  instance: string;
  person: string;
  standing: number;
  lastSend: number;
  /** When they last took part. */
  at: number;
  /** The instance's, so that doing and done each have an index of their own. */
  endedAt: number | null;
}

/** A row of doing (`at`: when the person last took part) or done (`at`: when the instance ended). */
interface ListView {
  person: string;
  at: number;
  instance: string;
}

/** `instance` is empty in a `refused` notice about no document that its reader has a part in. */
export interface MailTable extends Pick<Mail, 'id' | 'instance' | 'person' | 'kind' | 'step' | 'at'> {
  from: string | null;
  note: string | null;
  turn: number | null;
  unit: string | null;
  opened: string | null;
  hide: Json | null;
  readAt: number | null;
  /** In a `refused` notice: the `Refusal`, with the command's `action`. */
  refusal: Json | null;
}

export type CommandResult = 'applied' | 'refused' | 'queued' | 'dead' | 'abandoned';

export interface CommandTable {
  id: string;
  caller: string;
  /** Of the command's body; empty when it was abandoned unseen. */
  digest: string;
  result: CommandResult;
  answer: Json | null;
  at: number;
}

export type QueueKind = 'command' | 'files' | 'mailFiles' | 'call' | 'generate' | 'textMessage' | 'notice';
export type QueueState = 'waiting' | 'retrying' | 'dead' | 'refused';

/** Open rows only: stored commands, and the outbox, which is the rows of every other kind. */
export interface QueueTable {
  /** Rises in the order of arrival. */
  id: number;
  kind: QueueKind;
  instance: string | null;
  state: QueueState;
  /** Failures since it was stored or last retried by an admin. While `retrying`, the number of its error queue. */
  attempts: number;
  storedAt: number;
  dueAt: number | null;
  body: Json;
  errors: Json;
  refusal: Json | null;
  /** On a database server, the engine that runs it. Any engine takes a row that has none. */
  engine?: string | null;
}

export interface DeadlineTable {
  instance: string;
  visit: number;
  at: number;
}

interface CounterTable {
  series: string;
  company: string;
  year: number;
  last: number;
}

/** The register of document numbers. */
interface NumberTable {
  series: string;
  company: string;
  year: number;
  number: number;
  text: string;
  instance: string;
  at: number;
}

/** A file that has been placed in a zone. */
export interface FileTable {
  instance: string;
  zone: ZoneName;
  /** Below the instance's folder in that zone, with `/` between folders. */
  path: string;
  name: string;
  content: string;
  size: number;
  /** The archiving department and the file class; only in the archive. */
  department: string | null;
  fileClass: string | null;
  at: number;
}

/** A folder of a zone, from a company's down to an instance's, with the totals of all the files below it. */
export interface FolderTable {
  zone: ZoneName;
  /** The `folderKey` of the folder that it is in. */
  parent: string;
  name: string;
  path: string;
  instance: string | null;
  files: number;
  bytes: number;
  at: number;
}

interface FlowTable {
  key: string;
  version: number;
  /** The YAML text as published. */
  source: string;
  body: Json;
  publishedAt: number;
  publishedBy: string | null;
}

export interface DraftTable {
  key: string;
  body: Json;
  updatedAt: number;
  updatedBy: string | null;
}

export interface RecordTable {
  key: 'directory' | 'calendar' | 'series' | 'retired';
  body: Json;
  revision: number;
}

export interface TokenTable {
  id: string;
  /** SHA-256 of the token, in hex. */
  hash: string;
  role: 'admin' | 'designer' | 'service';
  /** The calling system, which scopes its command ids. */
  name: string;
  createdAt: number;
  revokedAt: number | null;
}

/** Small named documents of the layers above: extensions, gateways, sessions. */
interface EntryTable {
  kind: string;
  name: string;
  body: Json;
  updatedAt: number;
}

/** An effect that a test workspace kept instead of sending. */
export interface CaptureTable {
  id: number;
  at: number;
  kind: string;
  instance: string;
  body: Json;
}

/** One attempt to send a notice. */
export interface DeliveryTable {
  id: number;
  at: number;
  channel: 'text' | 'email' | 'webhook';
  event: 'work' | 'urge' | 'deadline' | 'end' | 'test';
  /** A person's id, or a webhook's name. */
  recipient: string;
  instance: string | null;
  error: string | null;
  errorZh: string | null;
}

interface AuditTable {
  id: number;
  at: number;
  actor: string | null;
  credential: string | null;
  action: string;
  subject: string | null;
  detail: Json | null;
}

/** An engine that is at work on a database server. */
export interface EngineTable {
  id: string;
  host: string;
  pid: number;
  startedAt: number;
  /** By its own clock. The others go by whether it changes. */
  seenAt: number;
  /** The commands that wait in its lanes, and that it has decided since it started. */
  waiting: number;
  decided: number;
}

/** What one engine tells the others on its database server. Kept for ten minutes. */
interface ChangeTable {
  id: number;
  body: Json;
}

export interface TallyTable {
  /** `turn` is locked by each write to a database server; `workspace` tells one workspace from another. */
  name: 'schema' | 'applied' | 'turn' | 'workspace';
  value: number;
}

export interface Tables {
  T_Instance: InstanceTable;
  T_SeatPage: SeatPageTable;
  T_Step: StepTable;
  T_WorkItem: WorkItemTable;
  T_Participant: ParticipantTable;
  T_Mail: MailTable;
  T_Command: CommandTable;
  T_Queue: QueueTable;
  T_Deadline: DeadlineTable;
  T_Counter: CounterTable;
  T_Number: NumberTable;
  T_File: FileTable;
  T_Folder: FolderTable;
  T_Flow: FlowTable;
  T_Draft: DraftTable;
  T_Record: RecordTable;
  T_Token: TokenTable;
  T_Entry: EntryTable;
  T_Capture: CaptureTable;
  T_Delivery: DeliveryTable;
  T_Audit: AuditTable;
  T_Engine: EngineTable;
  T_Change: ChangeTable;
  T_Tally: TallyTable;
  V_Doing: ListView;
  V_Done: ListView;
}

export type TableName = Extract<keyof Tables, `T_${string}`>;

/** A connection or a transaction. */
export type Db = Kysely<Tables>;
