import type { Family, World } from './decision.ts';
import { repeatsIn } from './graph.ts';
import { hasEnded, type Instance } from './instance.ts';
import { isLive, runningChildren, turnsIn, workItems } from './tree/waits.ts';
import { rootOf, type Site, sitesUnder, visitsIn } from './tree/walk.ts';

/** What is wrong with an instance's own data, and its links to its parent and children. */
export function instanceProblems(
  instance: Instance,
  family: Pick<Family, 'instance'>,
  world: Pick<World, 'flow'>,
): string[] {
  const flow = world.flow(instance.flow, instance.version);
  if (!flow) return [`its flow, ${instance.flow} version ${instance.version}, is missing`];
  const problems: string[] = [];
  const items = workItems(instance);
  const children = runningChildren(visitsIn(instance.root.at, { parked: true }));
  for (const id of repeatsIn(items.map((item) => item.id))) problems.push(`two work items have the id ${id}`);
  if (!isLive(instance) && items.length > 0) problems.push('it has ended or is parked, but has work items');

  if (hasEnded(instance)) {
    // A child that an admin has reopened is on its own, though a voided parent's tree still names it.
    const running = children.filter((id) => {
      const child = family.instance(id);
      return child?.origin?.awaitedBy !== undefined && !hasEnded(child);
    });
    return [...problems, ...running.map((id) => `it has ended, but its awaited child ${id} has not`)];
  }

  const live = new Set(runningChildren(visitsIn(instance.root.at)));
  for (const id of children) {
    const child = family.instance(id);
    if (!child || hasEnded(child)) problems.push(`it waits for the child ${id}, which is missing or has ended`);
    else if (Boolean(child.parked) !== (Boolean(instance.parked) || !live.has(id)))
      problems.push(`its child ${id} is wrongly parked or unparked`);
  }
  const { origin } = instance;
  if (origin?.awaitedBy !== undefined) {
    const parent = family.instance(origin.instance);
    const awaited =
      parent && !hasEnded(parent) && runningChildren(visitsIn(parent.root.at, { parked: true })).includes(instance.id);
    if (!awaited) problems.push(`its parent ${origin.instance} is not waiting for it`);
  }

  for (const site of sitesUnder(rootOf(instance))) {
    problems.push(...branchProblems(instance, site));
    const status = site.branch.at?.status;
    if (status === undefined) continue;
    if (!flow.status(status)) problems.push(`it is at "${status}", which its flow does not have`);
    else if (flow.splitsAround(status).at(-1) !== site.above?.split.status)
      problems.push(`it is at "${status}" in a branch of the wrong split`);
  }
  return problems;
}

function branchProblems(instance: Instance, { branch: { id, at, arrival }, above }: Site): string[] {
  if (!at) return arrival && above ? [] : [`its branch ${id} is nowhere, and waits for nothing`];
  const say = (wrong: boolean, problem: string) => (wrong ? [`at "${at.status}", ${problem}`] : []);
  if (arrival) return say(true, 'a branch has also arrived at its join');
  if (at.kind === 'split')
    return say(
      at.branches.every((branch) => branch.arrival),
      'every branch has arrived, but the join has not fired',
    );
  if (at.kind === 'subflow') {
    const unended = at.children.filter(({ outcome }) => outcome === undefined);
    return say(
      unended.length > 0 && unended.every((child) => child.instance === undefined),
      'children are still to start, but none is running',
    );
  }
  if (at.kind === 'call') return [];
  const hasTurn = turnsIn(at);
  return [
    ...say(!at.seats.some(hasTurn), "it is nobody's turn"),
    ...say(
      isLive(instance) && at.seats.some((seat) => hasTurn(seat) !== Boolean(seat.item)),
      'work items and turns disagree',
    ),
    ...say(repeatsIn(at.seats.map(({ person }) => person)).length > 0, 'someone has two seats'),
  ];
}
