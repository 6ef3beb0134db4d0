import type { FlowFile } from '../../core/flow/schema.ts';
import { inputError } from '../../core/input/error.ts';
import type { Words } from '../../core/words.ts';

/** Most pressing first. Only `changed` asks nothing of a person. */
export const REMARK_KINDS = ['guard', 'extension', 'manual', 'changed'] as const;
export type RemarkKind = (typeof REMARK_KINDS)[number];

export interface Remark {
  kind: RemarkKind;
  flow: string;
  /** In the source file. */
  line?: number;
  /** The name under which the flow calls what has to be supplied. */
  extension?: string;
  message: Words;
}

export interface Conversion {
  file: string;
  format: 'osworkflow' | 'jira' | 'bpmn';
  /** Nothing needs a person. */
  complete: boolean;
  flows: FlowFile[];
  remarks: Remark[];
}

/** The file cannot be converted at all. `convert` adds its name. */
export function unusable(line: number | undefined, en: string, zh: string): never {
  throw inputError(en, zh, { line });
}

/** Source text on one line, short enough for a message or a name. */
export function brief(text: string, most = 160): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.length > most ? `${line.slice(0, most - 1).toWellFormed()}…` : line;
}
