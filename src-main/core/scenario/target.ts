import type { Command } from '../command.ts';
import type { Mail } from '../decision.ts';
import type { DirectoryData } from '../directory/schema.ts';
import type { FlowFile } from '../flow/schema.ts';
import type { Instance } from '../instance.ts';
import type { Series } from '../numbers.ts';
import type { Refusal } from '../refusals/refusal.ts';
import type { LogEntry } from '../step.ts';

/** What every scenario of a file begins with. The calendar is the national one. */
export interface ScenarioSetup {
  directory: DirectoryData;
  flows: FlowFile[];
  admins: string[];
  timeZone: string;
  series: Series[];
  /** The flow files that `publish` steps name, by their path as written. */
  laterFlows: Record<string, FlowFile>;
}

/** A workspace that a scenario can drive. Each method returns once all that it set off has finished. */
export interface ScenarioTarget {
  submit(command: Command, admin: boolean): Promise<{ instance: string } | { refusal: Refusal }>;
  /** Moves time forward. Each deadline on the way fires at its own time. */
  advanceTo(instant: number): Promise<void>;
  /** Answers a waiting call. Until then no extension is called. */
  answer(instance: string, visit: number, fields: Record<string, unknown>): Promise<{ refusal?: Refusal }>;
  /** Stores a file's bytes, and gives their hash. */
  store(text: string): Promise<string>;
  setDirectory(directory: DirectoryData): Promise<void>;
  publish(flow: FlowFile): Promise<void>;
  /** The members of a family, oldest first, each with its stored lists. */
  family(id: string): Promise<Observed[]>;
  close(): Promise<void>;
}

export interface Observed {
  instance: Instance;
  todo: { id: string; person: string; status: string }[];
  doing: string[];
  unread: Mail[];
  log: LogEntry[];
}

export type OpenTarget = (setup: ScenarioSetup, clock: number) => Promise<ScenarioTarget>;
