import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import type { Located } from '../tree/walk.ts';
import type { Doc } from './doc.ts';

/** The command's `to`, where it must be a list. */
export function peopleIn({ to, action }: Command): string[] {
  if (to === undefined) refuse('missing-key', 'to');
  if (!Array.isArray(to)) refuse('unexpected-key', 'to: { … }', action);
  return to.length > 0 ? [...new Set(to)] : refuse('empty-choice');
}

export function onePersonIn(command: Command): string {
  const [person, another] = peopleIn(command);
  return person !== undefined && another === undefined ? person : refuse('one-person');
}

/** The one visit that a command means where its actor holds no item: by `status`, then by what `fits`. */
export function pickVisit<Found extends Located>(
  doc: Doc,
  { status }: Command,
  open: Found[],
  fits: (found: Found) => boolean = () => true,
): Found {
  if (status !== undefined && !doc.flow.status(status)) refuse('unknown-status', status);
  const named = open.filter(({ visit }) => (status ?? visit.status) === visit.status);
  const fitting = named.length > 1 ? named.filter(fits) : named;
  const [found, another] = fitting.length > 0 ? fitting : named;
  if (!found) return status === undefined ? refuse('not-holder') : refuse('not-open', doc.flow.nameOf(status));
  if (another) refuse('ambiguous', status === undefined ? 'status' : 'from');
  doc.entry.status = found.visit.status;
  return found;
}
