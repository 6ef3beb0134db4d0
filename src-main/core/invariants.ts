import type { Family, World } from './decision.ts';
import { repeatsIn } from './graph.ts';
import { hasEnded, type Instance } from './instance.ts';
import { isLive, runningChildren, turnsIn, workItems } from './tree/waits.ts';
import { rootOf, type Site, sitesUnder, visitsIn } from './tree/walk.ts';
import type { Words } from './words.ts';

/** What is wrong with an instance's own data, and its links to its parent and children. */
export function instanceProblems(
  instance: Instance,
  family: Pick<Family, 'instance'>,
  world: Pick<World, 'flow'>,
): Words[] {
  const flow = world.flow(instance.flow, instance.version);
  if (!flow)
    return [
      {
        en: `its flow, ${instance.flow} version ${instance.version}, is missing`,
        zh: `所属流程 ${instance.flow} 的第 ${instance.version} 版已丢失`,
      },
    ];
  const problems: Words[] = [];
  const items = workItems(instance);
  const children = runningChildren(visitsIn(instance.root.at, { parked: true }));
  for (const id of repeatsIn(items.map((item) => item.id)))
    problems.push({ en: `two work items have the id ${id}`, zh: `两项待办的编号都是 ${id}` });
  if (!isLive(instance) && items.length > 0)
    problems.push({ en: 'it has ended or is parked, but has work items', zh: '已结束或已暂停，却仍有待办' });

  if (hasEnded(instance)) {
    // A child that an admin has reopened is on its own, though a voided parent's tree still names it.
    const running = children.filter((id) => {
      const child = family.instance(id);
      return child?.origin?.awaitedBy !== undefined && !hasEnded(child);
    });
    return [
      ...problems,
      ...running.map((id) => ({
        en: `it has ended, but its awaited child ${id} has not`,
        zh: `已结束，但所等待的子流程 ${id} 尚未结束`,
      })),
    ];
  }

  const live = new Set(runningChildren(visitsIn(instance.root.at)));
  for (const id of children) {
    const child = family.instance(id);
    if (!child || hasEnded(child))
      problems.push({
        en: `it waits for the child ${id}, which is missing or has ended`,
        zh: `所等待的子流程 ${id} 已丢失或已结束`,
      });
    else if (Boolean(child.parked) !== (Boolean(instance.parked) || !live.has(id)))
      problems.push({ en: `its child ${id} is wrongly parked or unparked`, zh: `子流程 ${id} 的暂停状态有误` });
  }
  const { origin } = instance;
  if (origin?.awaitedBy !== undefined) {
    const parent = family.instance(origin.instance);
    const awaited =
      parent && !hasEnded(parent) && runningChildren(visitsIn(parent.root.at, { parked: true })).includes(instance.id);
    if (!awaited)
      problems.push({
        en: `its parent ${origin.instance} is not waiting for it`,
        zh: `上级流程 ${origin.instance} 并未等待它`,
      });
  }

  for (const site of sitesUnder(rootOf(instance))) {
    problems.push(...branchProblems(instance, site));
    const status = site.branch.at?.status;
    if (status === undefined) continue;
    if (!flow.status(status))
      problems.push({
        en: `it is at "${status}", which its flow does not have`,
        zh: `处于“${status}”，但流程中没有这个状态`,
      });
    else if (flow.splitsAround(status).at(-1) !== site.above?.split.status)
      problems.push({
        en: `it is at "${status}" in a branch of the wrong split`,
        zh: `处于“${status}”，但所在的分支不对`,
      });
  }
  return problems;
}

function branchProblems(instance: Instance, { branch: { id, at, arrival }, above }: Site): Words[] {
  if (!at)
    return arrival && above
      ? []
      : [{ en: `its branch ${id} is nowhere, and waits for nothing`, zh: `分支 ${id} 不在任何状态，也没有等待任何事` }];
  const say = (wrong: boolean, en: string, zh: string) =>
    wrong ? [{ en: `at "${at.status}", ${en}`, zh: `在“${at.status}”，${zh}` }] : [];
  if (arrival) return say(true, 'a branch has also arrived at its join', '有分支同时又已到达合流点');
  if (at.kind === 'split')
    return say(
      at.branches.every((branch) => branch.arrival),
      'every branch has arrived, but the join has not fired',
      '所有分支都已到达，却没有合流',
    );
  if (at.kind === 'subflow') {
    const unended = at.children.filter(({ outcome }) => outcome === undefined);
    return say(
      unended.length > 0 && unended.every((child) => child.instance === undefined),
      'children are still to start, but none is running',
      '还有子流程待启动，却没有一个在运行',
    );
  }
  if (at.kind === 'call') return [];
  const hasTurn = turnsIn(at);
  return [
    ...say(!at.seats.some(hasTurn), "it is nobody's turn", '没有轮到任何人办理'),
    ...say(
      isLive(instance) && at.seats.some((seat) => hasTurn(seat) !== Boolean(seat.item)),
      'work items and turns disagree',
      '待办与办理顺序不一致',
    ),
    ...say(repeatsIn(at.seats.map(({ person }) => person)).length > 0, 'someone has two seats', '有人重复担任办理人'),
  ];
}
