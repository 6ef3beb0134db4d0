import { nameOf } from '../../src-main/core/flow/schema.ts';
import { useFlow } from './useFlow.ts';

/** An outcome is a word for programs. People know it by the name of the status that gives it. */
export function useOutcome(of: { flow: string; version: number; outcome?: string }): string | undefined {
  const flow = useFlow(of.outcome === undefined ? undefined : of).data;
  const ends = flow?.file.statuses.filter((status) =>
    status.kind === 'end'
      ? (status.outcome ?? 'done') === of.outcome
      : status.kind === 'handoff' && of.outcome === 'handedOff',
  );
  return ends?.length === 1 ? ends.map(nameOf)[0] : undefined;
}
