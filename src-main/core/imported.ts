import type { InstanceState } from './instance.ts';

/** A document as another system left it. It stays whole in the first entry of the log. */
export interface Imported {
  system: string;
  id: string;
  state: InstanceState;
  /** Oldest first. */
  steps: ImportedStep[];
  properties: ImportedProperty[];
}

export interface ImportedStep {
  id: string;
  /** The other system's number for the step, and the status that stands for it here, if one does. */
  step: string;
  status?: string;
  /** Such as Queued, Underway or Finished. */
  label?: string;
  owner?: string;
  caller?: string;
  action?: string;
  disposal?: string;
  startedAt?: number;
  finishedAt?: number;
  dueAt?: number;
  /** The ids of the steps that it followed. */
  previous: string[];
  open: boolean;
}

export interface ImportedProperty {
  name: string;
  type: string;
  /** A date is in ISO form. Bytes stay the text that they were dumped as, and are never decoded. */
  value: string | number | boolean | null;
}

export const callersOf = (imported: Imported | undefined): string[] =>
  imported?.steps.flatMap(({ caller, open }) => (open ? [] : (caller ?? []))) ?? [];

export const peopleOf = ({ steps }: Imported): string[] =>
  steps.flatMap(({ caller, owner }) => [caller, owner]).filter((id) => id !== undefined);
