import type { Flow } from '../flow/flow.ts';
import { type Disposal, nameOf } from '../flow/schema.ts';
import type { Acting, Seat, TaskVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { Choosing, hasChoice } from '../routing/choosing.ts';
import { bringBack, readToOffer } from '../routing/parking.ts';
import { routeFrom, take } from '../routing/route.ts';
import { countSeats } from '../tree/seats.ts';
import type { Located, Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { evaluateAt, noteReads } from '../turn/scope.ts';
import { closeTask } from './task.ts';

/** Leaves a visit if its votes now decide it, and tells whether they did. `sender` caused it. */
export function settle(doc: Doc, located: Located<TaskVisit>, sender: Acting): boolean {
  const { site, visit } = located;
  const findCastNow = () => visit.seats.find(({ vote }) => vote?.step === doc.step);
  if (visit.parked) {
    const allAsked = visit.mode === 'any' ? findCastNow() !== undefined : visit.seats.every(({ vote }) => vote);
    if (allAsked) bringBack(doc, located, visit.parked);
    return allAsked;
  }
  const winner = doc.turn.rehearsal?.decisive ? findCastNow() : winnerOf(doc.flow, visit);
  const disposal = winner?.vote?.disposal === undefined ? undefined : doc.flow.disposal(winner.vote.disposal);
  if (!winner?.vote || !disposal) return false;

  const castNow = findCastNow();
  // Where the winning send left the choice open, the person who has just sent the same way may make it.
  const chooser = !hasChoice(winner.vote) && castNow?.vote?.disposal === disposal.key ? castNow : winner;
  const madeEarlierBy = chooser === castNow ? undefined : { person: chooser.person, post: chooser.post };
  const choosing = new Choosing(chooser.vote, madeEarlierBy);
  // The form may have changed since an earlier send chose its disposal.
  if (winner !== castNow) checkAvailable(doc, site, disposal, winner);
  closeTask(doc, located);
  if (disposal.when !== undefined || disposal.allowed) noteReads(doc, site, readToOffer(doc.flow, disposal));
  take(doc, site, disposal, routeFrom(sender, choosing));
  choosing.close(doc);
  return true;
}

export function checkAvailable(doc: Doc, site: Site, disposal: Disposal, sender: Acting): void {
  const { when } = disposal;
  if (when === undefined) return;
  const value = evaluateAt(doc, site, when, { sender });
  if (value === false) refuse('disposal-unavailable', nameOf(disposal), when);
  if (value !== true) refuse('condition-error', when, nameOf(disposal));
}

/** The seat whose send decides the visit, once one does. */
function winnerOf(flow: Flow, visit: TaskVisit): Seat | undefined {
  const { seats, mode, status } = visit;
  if (mode === 'any' || mode === 'lead') return seats.find(({ vote }) => vote);
  const isAgainst = (key?: string) => flow.disposalsFrom(status).some((one) => one.against && one.key === key);
  const side = (against: boolean) => seats.filter(({ vote }) => vote && isAgainst(vote.disposal) === against);
  let [ayes, nays] = [0, 0];
  for (const [disposal, votes] of countSeats(visit).votes) {
    if (isAgainst(disposal)) nays += votes;
    else ayes += votes;
  }
  // A migration can leave a vote at a status that no longer says what passes one.
  const needed =
    mode === 'vote' && flow.settings(status).mode === 'vote' ? ayesNeeded(flow, status, seats.length) : seats.length;
  if (seats.length - nays < needed) return latestOf(side(true));
  if (ayes < needed) return undefined;
  const inFavour = side(false);
  return latestOf(inFavour.filter(({ addedBy }) => addedBy === undefined)) ?? latestOf(inFavour);
}

const latestOf = (seats: readonly Seat[]): Seat | undefined =>
  seats.reduce<Seat | undefined>(
    (latest, seat) => ((seat.vote?.step ?? 0) > (latest?.vote?.step ?? 0) ? seat : latest),
    undefined,
  );

function ayesNeeded(flow: Flow, status: string, seats: number): number {
  const { pass = { above: 50 } } = flow.settings(status);
  if ('count' in pass) return Math.min(pass.count, seats);
  // Rounded first, since 28% of 25 must be 7 and not a hair over.
  const share = (percent: number) => Math.round(percent * seats * 1e6) / 1e8;
  return 'above' in pass
    ? Math.min(seats, Math.floor(share(pass.above)) + 1)
    : Math.max(1, Math.ceil(share(pass.atLeast)));
}
