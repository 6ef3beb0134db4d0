import { ORPCError } from '@orpc/client';

const isFailure = (outcome: string | object): outcome is Desktop.Failure =>
  typeof outcome === 'object' && 'code' in outcome;

/** Throws a failure as the router would, so that it is shown in the same way. */
export async function orThrow<T extends string | object>(attempt: Promise<T | Desktop.Failure>): Promise<T> {
  const outcome = await attempt;
  if (!isFailure(outcome)) return outcome;
  const { code, message: words } = outcome;
  throw new ORPCError(code, { status: 400, message: words.en, data: { words } });
}
