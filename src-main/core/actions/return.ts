import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { abandon } from '../family/children.ts';
import type { ParkedLevel, Stop, TaskVisit } from '../instance.ts';
import { attempt, refuse } from '../refusals/refusal.ts';
import { candidatesOfVisit, rememberHandler } from '../routing/candidates.ts';
import { choose } from '../routing/choosing.ts';
import { park } from '../routing/parking.ts';
import { mergedValues } from '../statuses/join.ts';
import { seat } from '../statuses/task.ts';
import type { ClosedTask } from '../step.ts';
import { below, chainOf, copyVisit, type Located, type Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { takeSeat, touch } from '../turn/holding.ts';
import { peopleIn } from '../turn/named.ts';
import { checkNewcomer, checkNotForbidden } from '../turn/rights.ts';
import { fieldsAt, pick, writeFields } from '../turn/scope.ts';
import { heirOf } from './handover.ts';

/** The statuses that a branch can return to, latest first. */
export function returnTargets(site: Site): string[] {
  return [...new Set(chainOf(site).flatMap(({ branch }) => branch.path.stops.map(([status]) => status).reverse()))];
}

export const stopAt = ({ branch }: Pick<Site, 'branch'>, status: string) =>
  branch.path.stops.find((stop) => stop[0] === status);

export function returnTo(doc: Doc, command: Command): void {
  const holding = takeSeat(doc, command);
  const { flow, entry } = doc;
  const status = command.status ?? refuse('missing-key', 'status');
  checkNotForbidden(doc, holding.visit.status, 'return');
  if (command.direct) checkNotForbidden(doc, holding.visit.status, 'direct');
  const top = chainOf(holding.site).find((site) => stopAt(site, status));
  const stop = top && stopAt(top, status);
  if (!top || !stop) refuse('not-a-return-target', flow.nameOf(status), returnTargets(holding.site).join(', '));
  touch(doc, holding, STANDING.sent);
  rememberHandler(doc, holding, holding.acting);
  if (!command.direct) abandon(doc, top.branch.at);

  const { site, closed, closedAt, levels } = rewind(doc, top, stop);
  const visit: TaskVisit = {
    ...doc.newVisit(status, holding.acting, closed.via),
    kind: 'task',
    mode: closed.mode,
    seats: [],
    returned: { firstSender: closed.sender },
  };
  site.branch.at = visit;
  let returnees = returneesOf(doc, { site, visit }, closed, closedAt);
  if (returnees.every(({ addedBy }) => addedBy !== undefined)) {
    visit.mode = flow.settings(status).mode ?? 'any';
    const pool = candidatesOfVisit(doc, { site, visit });
    if (pool.all().length === 0) refuse('nobody', flow.nameOf(status));
    returnees = choose(doc, status, pool, command.to && peopleIn(command));
  }
  seat(doc, visit, returnees);
  if (command.direct) park(doc, { site, visit }, levels, closedAt);
  Object.assign(entry, { target: status, direct: command.direct });
  doc.logMove({ status, people: visit.seats.map(({ person }) => person) });
}

/** Whoever sent there, or their heirs, as far as they can still have it. */
function returneesOf(doc: Doc, located: Located<TaskVisit>, { seats }: ClosedTask, step: number): ClosedTask['seats'] {
  const present = seats
    .map((sat) => {
      const heir = heirOf(doc.instance, sat.person, step);
      return heir === sat.person || attempt(() => checkNewcomer(doc, located, heir))
        ? sat
        : { person: heir, addedBy: sat.addedBy };
    })
    .filter(({ person }) => doc.canReceive(person));
  // An heir who had a seat of their own gets one, and as an added signer only if both were.
  return [...Map.groupBy(present, ({ person }) => person).values()].flatMap(
    (same) => same.find(({ addedBy }) => addedBy === undefined) ?? same.slice(0, 1),
  );
}

interface Rewound {
  site: Site;
  closed: ClosedTask;
  closedAt: number;
  levels: ParkedLevel[];
}

/** Takes a branch back to a stop on its path, reopening each split that the stop lies within. */
function rewind(doc: Doc, site: Site, stop: Stop): Rewound {
  const { branch } = site;
  const level: ParkedLevel = { branch: branch.id, path: branch.path, at: branch.at, arrival: branch.arrival };
  const closed = doc.recall(stop);
  doc.vacate(site);
  branch.path = closed.path;
  branch.arrival = undefined;
  if (closed.kind === 'task') return { site, closed, closedAt: stop[1], levels: [level] };

  const split = copyVisit(closed.split);
  level.merge = {
    joined: mergedValues(closed.before, split.branches),
    current: pick(fieldsAt(doc.instance, site), Object.keys(closed.before)),
  };
  writeFields(doc, site, closed.before);
  branch.at = split;
  const visited = split.branches.flatMap((inner) => {
    const innerStop = stopAt({ branch: inner }, stop[0]);
    return innerStop ? [{ inner, innerStop }] : [];
  });
  const latest = visited.reduce((a, b) => (b.innerStop[1] > a.innerStop[1] ? b : a));
  const rewound = rewind(doc, below(site, split, latest.inner), latest.innerStop);
  return { ...rewound, levels: [level, ...rewound.levels] };
}
