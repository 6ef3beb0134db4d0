import { abandon } from '../family/children.ts';
import { hiddenAt } from '../flow/flow.ts';
import type { Mode } from '../flow/schema.ts';
import type { Acting, Seat, TaskVisit } from '../instance.ts';
import { attempt, refuse } from '../refusals/refusal.ts';
import { firstSenderOf } from '../routing/candidates.ts';
import { type Choosing, checkFanOut, recipientsOf } from '../routing/choosing.ts';
import { type Entry, skip } from '../routing/route.ts';
import type { Located } from '../tree/walk.ts';
import { concealedFrom } from '../turn/conceal.ts';
import type { Doc } from '../turn/doc.ts';
import { mailBranchFields, mailFiles } from '../turn/mail.ts';
import { checkNewcomer, checkReceiver } from '../turn/rights.ts';

export function enterTask(entry: Entry, status: string): void {
  const { doc, site, via, route, move } = entry;
  const recipients = entry.recipients ?? recipientsOf(doc, site, status, via, route);
  if (typeof recipients === 'string') {
    skip(entry, recipients);
    return;
  }
  const { mode = 'any', generate } = doc.flow.settings(status);
  const visit: TaskVisit = { ...doc.newVisit(status, route.sender, via?.key), kind: 'task', mode, seats: [] };
  if (generate) visit.generating = true;
  site.branch.at = visit;
  seat(doc, visit, recipients);
  if (mode === 'lead') addHelpers(doc, { site, visit }, route.choosing);
  move.people = visit.seats.map(({ person }) => person);
}

type Sitter = Acting & Pick<Seat, 'addedBy' | 'assists' | 'after'>;

export const newSeat = (doc: Doc, sitter: Sitter): Seat => ({ id: doc.nextSerial(), ...sitter });

/** Gives a visit fresh seats for these people. */
export function seat(doc: Doc, visit: TaskVisit, people: readonly Sitter[]): void {
  const tooManyLeads = visit.mode === 'lead' && people.length > 1;
  if (tooManyLeads && !doc.turn.rehearsal?.incomplete) refuse('one-lead', doc.flow.nameOf(visit.status));
  visit.seats = (tooManyLeads ? people.slice(0, 1) : people).map((sitter) => newSeat(doc, sitter));
  visit.claimedBy = undefined;
}

/** Seats the lead's assistants (协办), and mails those who are only to be informed (阅办). */
export function addHelpers(doc: Doc, located: Located<TaskVisit>, choosing: Choosing): void {
  const { visit } = located;
  const { assist, inform } = choosing.useAtLead();
  const passing = (people: readonly string[] | undefined, check: (person: string) => void) =>
    [...new Set(people)].filter((person) => {
      if (choosing.madeEarlierBy) return !attempt(() => check(person));
      check(person);
      return true;
    });
  const lead = doc.turn.rehearsal?.incomplete ? undefined : visit.seats[0]?.person;
  const assistants = passing(assist, (person) => {
    checkNewcomer(doc, located, person);
    if (person === lead) refuse('has-seat', doc.world.directory.nameOf(person));
  }).map((person) => newSeat(doc, { person, assists: true }));
  checkFanOut(assistants.length);
  visit.seats = [...visit.seats, ...assistants];

  const informed = passing(inform, (person) => checkReceiver(doc, person));
  if (informed.length === 0) return;
  const hide = [...hiddenAt(doc.flow.settings(visit.status)), ...concealedFrom(doc.instance, visit.sender?.person)];
  for (const person of informed) doc.post(person, 'inform', { note: doc.entry.opinion, hide });
  doc.entry.people = informed;
  mailFiles(doc, '阅办');
  mailBranchFields(doc, located.site);
}

const EVERY_SEAT_RETURNS: readonly Mode[] = ['all', 'inTurn', 'vote'];

/** Ends a visit, and puts it on its branch's path as a place to return to. */
export function closeTask(doc: Doc, { site, visit }: Located<TaskVisit>): void {
  const { id, status, mode, via } = visit;
  const senders = visit.seats.filter(({ vote }) => vote);
  const returnees = senders.length > 0 && EVERY_SEAT_RETURNS.includes(mode) ? visit.seats : senders;
  const { path } = site.branch;
  const seats = returnees.map(({ person, post, addedBy }) => ({ person, post, addedBy }));
  doc.keep({ kind: 'task', id, path, mode, seats, sender: firstSenderOf(visit), via });
  site.branch.path = { ...path, stops: [...path.stops.filter((stop) => stop[0] !== status), [status, doc.step, id]] };
  if (visit.parked) abandon(doc, visit);
  doc.vacate(site);
}
