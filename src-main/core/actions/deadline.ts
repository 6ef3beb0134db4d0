import { poolOf } from '../directory/rules.ts';
import { abandon } from '../family/children.ts';
import { type Flow, hasActingDeadline } from '../flow/flow.ts';
import { nameOf, type Rules } from '../flow/schema.ts';
import type { TaskVisit, Visit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { eligibleIn, firstSenderOf, isCandidate } from '../routing/candidates.ts';
import { conditionHolds, routeFrom, take } from '../routing/route.ts';
import { closeTask, newSeat } from '../statuses/task.ts';
import { ring } from '../time/deadline.ts';
import { outcomesOf } from '../tree/waits.ts';
import { type Located, withoutItem } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { ruleContextOf } from '../turn/scope.ts';
import { mailHolders } from './urge.ts';

export function deadline(doc: Doc, { site, visit }: Located): void {
  const { instance, world, flow } = doc;
  const setting = flow.settings(visit.status).deadline;
  const next = visit.deadline?.next;
  if (!setting || next === undefined || next + (instance.pausedFor ?? 0) > world.now) refuse('visit-gone');
  const { then = 'remind' } = setting;
  if (!ring(doc, visit, setting) || then === 'remind') mailHolders(doc, visit, 'reminder');
  else if ('disposal' in then) decideByDefault(doc, { site, visit }, then.disposal);
  else if (visit.kind === 'task') handOver(doc, { site, visit }, then.transfer);
}

function decideByDefault(doc: Doc, { site, visit }: Located, key: string): void {
  const { instance, flow } = doc;
  if (visit.generating) refuse('awaiting-files');
  const sender = (visit.kind === 'task' ? firstSenderOf(visit) : visit.sender) ?? instance.starter;
  const facts = { sender, outcomes: visit.kind === 'subflow' ? outcomesOf(visit) : undefined };
  const disposal = flow.disposal(key) ?? refuse('no-route', flow.nameOf(visit.status));
  abandon(doc, visit);
  if (visit.kind === 'task') closeTask(doc, { site, visit });
  doc.vacate(site);
  if (!conditionHolds(doc, site, disposal, facts))
    refuse('disposal-unavailable', nameOf(disposal), disposal.when ?? '');
  doc.entry.disposal = key;
  instance.state = 'running';
  take(doc, site, disposal, routeFrom(sender), facts);
}

/** Gives the seats that have not sent to the people whom the rule names. */
function handOver(doc: Doc, located: Located<TaskVisit>, rules: Rules): void {
  const { site, visit } = located;
  const { starter } = doc.instance;
  const voted = new Set(visit.seats.filter(({ vote }) => vote).map(({ person }) => person));
  const seated = new Set(visit.seats.map(({ person }) => person));
  const takers = eligibleIn(doc, poolOf(rules, ruleContextOf(doc, site, firstSenderOf(visit), rules)))
    .all()
    .filter(({ person }) => !(visit.mode === 'vote' ? seated : voted).has(person))
    .filter(({ person }) => person !== starter.person || isCandidate(doc, located, person));
  if (takers.length === 0) refuse('nobody', doc.flow.nameOf(visit.status));
  const taking = visit.mode === 'lead' ? takers.slice(0, 1) : takers;
  if (visit.mode === 'vote') {
    // Seats move one for one: fewer of them would lower the number of votes that a motion needs.
    const unplaced = [...taking];
    visit.seats = visit.seats.map((seat) => {
      const taker = seat.vote ? undefined : unplaced.shift();
      return taker ? { ...withoutItem(seat), post: undefined, delegate: undefined, ...taker } : seat;
    });
    taking.length -= unplaced.length;
  } else {
    const staying = visit.seats.filter(
      ({ vote, assists, person }) => vote || (assists && person !== taking[0]?.person),
    );
    const fresh = taking.map((taker) => newSeat(doc, taker));
    visit.seats = visit.mode === 'lead' ? [...fresh, ...staying] : [...staying, ...fresh];
    visit.claimedBy = undefined;
  }
  doc.logMove({ status: visit.status, people: taking.map(({ person }) => person) });
}

/** Whether the visit has a deadline still to come that will decide or transfer it. Reminders may ring first. */
export const wouldActOnDeadline = (flow: Flow, { status, deadline }: Visit): boolean =>
  hasActingDeadline(flow.settings(status)) && deadline?.next !== undefined && deadline.next <= (deadline.due ?? 0);
