import type { DirectoryData } from '../directory/schema.ts';
import type { Finding } from '../flow/checks/index.ts';
import type { FlowFile } from '../flow/schema.ts';
import type { Scenario } from '../scenario/file.ts';

export interface ProofInput {
  flow: FlowFile;
  /** The flows that it starts, and those that they start. More do no harm. */
  others: readonly FlowFile[];
  /** Without one, handler rules are left out, and only conditions and routes are tried. */
  directory?: DirectoryData;
  /** Where the scenarios' clocks start, and what `wf.today` is. */
  now: number;
  timeZone?: string;
}

export interface Progress {
  states: number;
  /** Found, and still to be tried. */
  waiting: number;
}

export interface ProofOptions {
  /** Called now and then. Answering `false` cuts the search off. */
  onProgress?: (progress: Progress) => boolean | undefined;
  maxStates?: number;
}

export interface ProofFinding extends Finding {
  /** The flow whose element is at fault: the one being proved, or one that it starts. */
  flow: string;
  /** The shortest scenario that shows it. A step that the fault refuses is marked `refused`. Design checks have none. */
  scenario?: Scenario;
}

export interface Proof {
  /** Design checks first, then what the search found; errors before warnings. */
  findings: ProofFinding[];
  /** The search ran to its end. Without this, having no findings proves nothing. */
  exhaustive: boolean;
  /** It is skipped while design errors stand. */
  searched: boolean;
  states: number;
  /** How many kinds of starter stood in for the directory's people. */
  starterClasses: number;
}

export interface Coverage {
  scenarios: Scenario[];
  /** The flow's disposals that no scenario could be found for. */
  missed: string[];
}
