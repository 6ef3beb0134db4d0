import type { Flow } from '../../src-main/core/flow/flow.ts';
import { nameOf } from '../../src-main/core/flow/schema.ts';
import { useFlow } from './useFlow.ts';

/** An outcome is a word for programs. People know it by the name of the status that gives it, if only one does. */
export function outcomeName(flow: Flow | undefined, outcome: string | undefined): string | undefined {
  const ends = flow?.file.statuses.filter((status) =>
    status.kind === 'end'
      ? (status.outcome ?? 'done') === outcome
      : status.kind === 'handoff' && outcome === 'handedOff',
  );
  return ends?.length === 1 ? ends.map(nameOf)[0] : undefined;
}

export function useOutcome(of: { flow: string; version: number; outcome?: string }): string | undefined {
  return outcomeName(useFlow(of.outcome === undefined ? undefined : of).data, of.outcome);
}
