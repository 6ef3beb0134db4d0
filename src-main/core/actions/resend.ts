import type { Command } from '../command.ts';
import { refuse } from '../refusals/refusal.ts';
import { candidatesOfVisit } from '../routing/candidates.ts';
import { Choosing, choose } from '../routing/choosing.ts';
import { addHelpers, seat } from '../statuses/task.ts';
import { openVisitsOf } from '../tree/walk.ts';
import { anyoneActedIn } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { peopleIn, pickVisit } from '../turn/named.ts';
import { checkSenderOrAdmin } from '../turn/rights.ts';

export function resend(doc: Doc, command: Command): void {
  const { actor, from } = command;
  const located = pickVisit(doc, command, openVisitsOf(doc.instance, 'task'), ({ visit }) =>
    from === undefined ? visit.sender?.person === actor : visit.seats.some(({ person }) => person === from),
  );
  const { visit } = located;
  checkSenderOrAdmin(doc, visit, actor);
  if (anyoneActedIn(visit)) refuse('too-late');

  const present = visit.seats.filter(({ person }) => doc.canReceive(person));
  const same = present
    .filter(({ assists }) => !assists)
    .map(({ person, post, addedBy }) => ({ person, post, addedBy }));
  const wanted = command.to && peopleIn(command);
  const isSame = !wanted || (wanted.length === same.length && same.every(({ person }) => wanted.includes(person)));
  if (visit.returned && !isSame) refuse('same-people-only');
  const people = wanted && !visit.returned ? choose(doc, visit.status, candidatesOfVisit(doc, located), wanted) : same;
  if (people.every((one) => 'addedBy' in one && one.addedBy !== undefined))
    refuse('nobody', doc.flow.nameOf(visit.status));
  seat(doc, visit, people);

  const kept = present
    .filter(({ assists, person }) => assists && person !== people[0]?.person)
    .map(({ person }) => person);
  const choosing = new Choosing({ assist: command.assist ?? kept, inform: command.inform });
  if (visit.mode === 'lead') addHelpers(doc, located, choosing);
  choosing.close(doc);
  doc.logMove({ status: visit.status, people: visit.seats.map(({ person }) => person) });
}
