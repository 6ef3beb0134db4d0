import { repeatsIn, sortByDependency } from '../graph.ts';
import type { InputProblem } from '../input/error.ts';
import { listOf } from '../names.ts';
import { type DirectoryData, UNIT_KINDS } from './schema.ts';

/** Everything that would make the data unusable as a `Directory`. */
export function checkDirectory({ units, people, proxies }: DirectoryData): InputProblem[] {
  const problems: InputProblem[] = [];
  const report = (en: string, zh: string) => problems.push({ message: { en, zh } });
  const unitsById = new Map(units.map((unit) => [unit.id, unit]));
  const personIds = new Set(people.map(({ id }) => id));
  const needPerson = (id: string | undefined, en: string, zh: string) => {
    if (id !== undefined && !personIds.has(id))
      report(`${en}, "${id}", is not in the directory`, `${zh}“${id}”不在通讯录中`);
  };

  for (const id of repeatsIn(units.map((unit) => unit.id)))
    report(`Two units have the id "${id}"`, `单位编号“${id}”重复`);
  for (const id of repeatsIn(people.map((one) => one.id))) report(`Two people have the id "${id}"`, `工号“${id}”重复`);
  for (const id of repeatsIn(proxies.map((one) => one.id)))
    report(`Two proxies have the id "${id}"`, `代理编号“${id}”重复`);

  const { cycle } = sortByDependency(unitsById.keys(), (id) => listOf(unitsById.get(id)?.parent));
  if (cycle) {
    const names = cycle.map((id) => unitsById.get(id)?.name ?? id).join(' → ');
    report(`A unit cannot be inside itself: ${names}`, `组织结构出现循环：${names}`);
  }

  for (const { id, kind, name, parent, head, leader, clerk } of units) {
    const above = parent === undefined ? undefined : unitsById.get(parent);
    if (parent !== undefined && !above)
      report(`The parent of ${name}, "${parent}", is not a unit`, `${name}的上级单位“${parent}”不存在`);
    if (above && !cycle && UNIT_KINDS.indexOf(above.kind) > UNIT_KINDS.indexOf(kind)) {
      report(
        `The ${kind} ${name} cannot be inside the ${above.kind} ${above.name}`,
        `${name}的层级高于${above.name}，不能设在其下`,
      );
    }
    if (kind !== 'department' && !id.startsWith(`${kind}:`)) {
      report(`The id of ${name} must start with "${kind}:"`, `${name}的编号须以“${kind}:”开头`);
    }
    needPerson(head, `The head of ${name}`, `${name}的负责人`);
    needPerson(leader, `The leader over ${name}`, `${name}的分管领导`);
    needPerson(clerk, `The clerk of ${name}`, `${name}的收文员`);
  }

  for (const { name, manager, posts } of people) {
    needPerson(manager, `The manager of ${name}`, `${name}的上级`);
    for (const { unit } of posts) {
      if (unit !== undefined && !unitsById.has(unit))
        report(`${name} has a post in "${unit}", which is not a unit`, `${name}任职的单位“${unit}”不存在`);
    }
    if (repeatsIn(posts.map(({ unit }) => unit)).length > 0 || posts.slice(1).some(({ unit }) => unit === undefined)) {
      report(`Each post of ${name} must be in a different unit`, `${name}的每个岗位须在不同的单位`);
    }
  }

  for (const { person, proxy, from, to } of proxies) {
    needPerson(person, 'The person who is away', '被代理人');
    needPerson(proxy, 'The proxy', '代理人');
    if (person === proxy) report(`"${person}" cannot be their own proxy`, `“${person}”不能代理自己`);
    if (to <= from) report(`The proxy for "${person}" ends before it begins`, `“${person}”的代理结束时间早于开始时间`);
  }
  return problems;
}
