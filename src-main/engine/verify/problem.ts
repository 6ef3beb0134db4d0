import type { Instance } from '../../core/instance.ts';
import type { Step } from '../../core/step.ts';
import type { ZoneName } from '../../store/settings.ts';

export interface Problem {
  /** Its number in docs/architecture.md; 0 for damage to the database itself. */
  invariant: 0 | 1 | 2 | 3 | 4 | 5 | 6;
  instance?: string;
  message: string;
  file?: FileFault;
}

export interface FileFault {
  fault: 'missing' | 'altered' | 'orphaned';
  zone: ZoneName | 'store';
  /** The real name. */
  name: string;
  path: string;
  /** The hash that it should have; for an orphan, the one that it has. */
  content: string;
}

export type Finding = [invariant: Problem['invariant'], message: string];

/** An instance with its whole log. */
export interface History {
  instance: Instance;
  steps: Step[];
}

/** Says how two lists of things differ. */
export function differences(expected: readonly string[], found: readonly string[], table: string): string[] {
  const [wanted, present] = [new Set(expected), new Set(found)];
  return [
    ...[...wanted.difference(present)].map((one) => `${table} lacks ${one}`),
    ...[...present.difference(wanted)].map((one) => `${table} should not have ${one}`),
  ];
}
