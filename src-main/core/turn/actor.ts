import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import type { Acting, Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import type { LogEntry } from '../step.ts';
import type { Doc } from './doc.ts';

export function whoIs({ world: { directory } }: Doc, acting: Acting): LogEntry['who'] {
  const post = directory.postOf(acting);
  const { department, company } = directory.placeOf(post);
  return { name: directory.nameOf(acting.person), department: (department ?? company)?.name, post: post?.title };
}

export function actingOf({ world: { directory } }: Pick<Doc, 'world'>, { actor, post }: Command): Acting {
  if (post === undefined) return { person: actor };
  if (!directory.person(actor)?.posts.some(({ unit }) => unit === post))
    refuse('unknown-post', directory.nameOf(actor), post);
  return { person: actor, post };
}

export const anyoneActedIn = (visit: Visit): boolean =>
  visit.kind === 'task' && (visit.touched === true || visit.seats.some(({ vote }) => vote));

export function hasActed({ turn, instance }: Doc, person: string): boolean {
  return (turn.family.participant(instance.id, person)?.standing ?? 0) >= STANDING.acted;
}
