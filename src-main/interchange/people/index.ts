import { type DirectoryData, type Person, personSchema, unitSchema } from '../../core/directory/schema.ts';
import { LIMITS } from '../../core/limits.ts';
import { checkCells, nameKey, numberIn } from './cells.ts';
import { assignDuties } from './duties.ts';
import { combineRows, personOf, postsOf } from './person.ts';
import { Problems } from './problems.ts';
import { type Row, readTable } from './table.ts';
import { Tree } from './tree.ts';
import { placeRows } from './units.ts';

const EMPTY: DirectoryData = { units: [], people: [], proxies: [] };

/**
 * The directory that results from reading a staff list (CSV or xlsx) over `current`, which is left as it is. Whatever
 * the file does not speak of is kept, and nothing is deleted. Throws an `InputError` that lists every faulty row.
 */
export async function readPeople(
  bytes: Uint8Array,
  fileName: string,
  current = EMPTY,
  { deactivateUnlisted = false } = {},
): Promise<DirectoryData> {
  const problems = new Problems(fileName);
  if (bytes.length > LIMITS.fileSize) {
    const megabytes = LIMITS.fileSize / 1e6;
    throw problems.fatal(
      undefined,
      `the file is larger than ${megabytes} MB; import it in parts`,
      `文件超过 ${megabytes} MB，请分批导入`,
    );
  }
  const table = await readTable(bytes, problems);
  if (table.length === 0) throw problems.fatal(undefined, 'nobody is listed under the header', '表头下面没有任何人员');
  for (const row of table) checkCells(row, problems);
  const rows = table.filter(({ id }) => id);

  const tree = new Tree(current.units);
  const people = new Map(current.people.map((person) => [person.id, { ...person }]));
  const { unitOf, listed: listedUnits } = placeRows(rows, tree, people, problems);
  assignDuties(rows, unitOf, tree, problems);

  const listed = new Map<Person, Row>();
  for (const own of Map.groupBy(rows, ({ id }) => id).values()) {
    const [first, ...others] = own as [Row, ...Row[]];
    const former = people.get(first.id ?? '');
    const row = combineRows(first, others, unitOf, problems);
    const person = personOf(row, postsOf(own, former?.posts ?? [], unitOf, tree), former);
    people.set(person.id, person);
    listed.set(person, row);
  }
  resolveManagers(listed, people, problems);
  problems.throwIfAny();

  if (deactivateUnlisted) for (const person of people.values()) person.active &&= listed.has(person);
  const data = { units: tree.units, people: [...people.values()], proxies: current.proxies };
  const isWholeStaff = data.people.every((person) => listed.has(person) || !person.active);
  putInOrder(data.people, new Map([...listed].map(([person, row]) => [person, numberIn(row.order)])), isWholeStaff);
  putInOrder(data.units, listedUnits, isWholeStaff);

  for (const [person, { line }] of listed) {
    if (personSchema.safeParse(person).success) continue;
    problems.add(line, `${person.name} has too many posts, roles or groups`, `${person.name}的岗位、角色或组过多`);
  }
  for (const { name } of data.units.filter((unit) => !unitSchema.safeParse(unit).success)) {
    problems.add(
      undefined,
      `"${name}" is too long to serve as a code; give it one`,
      `“${name}”名称过长，请给它一个编号`,
    );
  }
  problems.throwIfAny();
  return data;
}

/** A manager is given by id, or by a name that only one person has. The top person often names themselves. */
function resolveManagers(listed: Map<Person, Row>, people: Map<string, Person>, problems: Problems): void {
  const byName = Map.groupBy(people.values(), ({ name }) => nameKey(name));
  const byId = Map.groupBy(people.values(), ({ id }) => nameKey(id));
  for (const [person, { line, manager: word }] of listed) {
    if (!word) continue;
    const [manager, namesake] = people.has(word)
      ? [people.get(word)]
      : (byId.get(nameKey(word)) ?? byName.get(nameKey(word)) ?? []);
    if (!manager) {
      problems.add(
        line,
        `unknown manager "${word}": nobody has that id or name`,
        `上级“${word}”不是任何人的工号或姓名`,
      );
    } else if (namesake) {
      problems.add(
        line,
        `several people are called "${word}"; give the manager's id`,
        `有多人叫“${word}”，上级请填工号`,
      );
    } else if (manager === person) delete person.manager;
    else person.manager = manager.id;
  }
}

/** A stated order wins. Otherwise a list of the whole staff gives the order, and a part of it adds at the end. */
function putInOrder<T extends { order: number }>(all: T[], listed: Map<T, number | undefined>, isWhole: boolean): void {
  const unplaced = [...listed.keys()].filter((item) => {
    item.order = listed.get(item) ?? (isWhole ? Number.POSITIVE_INFINITY : item.order);
    return item.order === Number.POSITIVE_INFINITY;
  });
  const placed = (isWhole ? [...listed.keys()] : all).filter(({ order }) => Number.isFinite(order));
  let last = placed.reduce((greatest, { order }) => Math.max(greatest, order), 0);
  for (const item of unplaced) item.order = ++last;
}
