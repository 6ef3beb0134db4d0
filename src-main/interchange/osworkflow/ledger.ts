import { dequal } from 'dequal';
import { type DirectoryData, type Person, personSchema } from '../../core/directory/schema.ts';
import type { Words } from '../../core/words.ts';
import type { Entry } from './entry.ts';
import { type Dump, TABLE_NAMES, type Table } from './tables.ts';

export type Fate = 'imported' | 'already' | 'skipped';
export type Account = Record<Fate | 'rows', number> & { table: Table };
export interface Skipped {
  table: Table;
  line: number;
  message: Words;
}

const MOST_LISTED = 1_000;

/** Says what became of every row of a dump, and groups the rows by the entry that they belong to. */
export class Ledger {
  readonly accounts: Record<Table, Account>;
  /** The first of the rows that were skipped for a cause of their own. An entry's other rows go with it. */
  readonly skipped: Skipped[] = [];
  readonly entries: Entry[];
  readonly #dump: Dump;

  constructor(dump: Dump) {
    this.#dump = dump;
    const empty = (table: Table) => [table, { table, rows: dump[table].length, imported: 0, already: 0, skipped: 0 }];
    this.accounts = Object.fromEntries(TABLE_NAMES.map(empty));
    const rows = this.#distinct('OS_WFENTRY', ({ ID }) => ID);
    const ids = new Set(rows.map(({ ID }) => ID));
    const stepsOf = (table: 'OS_CURRENTSTEP' | 'OS_HISTORYSTEP') => {
      const steps = this.#under(
        table,
        this.#distinct(table, ({ ID }) => ID),
        ids,
        ({ ENTRY_ID }) => ENTRY_ID,
      );
      const kept = new Set([...steps.values()].flat().map(({ ID }) => ID));
      const linkTable = `${table}_PREV` as const;
      const links = this.#distinct(linkTable, ({ ID, PREVIOUS_ID }) => `${ID} ${PREVIOUS_ID}`);
      return { steps, links: this.#under(linkTable, links, kept, ({ ID }) => ID) };
    };
    const [current, history] = [stepsOf('OS_CURRENTSTEP'), stepsOf('OS_HISTORYSTEP')];
    const properties = this.#under(
      'OS_PROPERTYENTRY',
      this.#distinct('OS_PROPERTYENTRY', ({ GLOBAL_KEY, ITEM_KEY }) => `${GLOBAL_KEY} ${ITEM_KEY}`),
      ids,
      ({ GLOBAL_KEY }) => GLOBAL_KEY.replace(/^osff_/i, ''),
    );
    const previous: Entry['previous'] = ({ ID }, open) =>
      ((open ? current : history).links.get(ID) ?? []).map(({ PREVIOUS_ID }) => PREVIOUS_ID);
    this.entries = rows.map((row) => ({
      row,
      current: current.steps.get(row.ID) ?? [],
      history: history.steps.get(row.ID) ?? [],
      properties: properties.get(row.ID) ?? [],
      previous,
    }));
  }

  #skip(table: Table, line: number, en: string, zh: string): void {
    this.accounts[table].skipped++;
    if (this.skipped.length < MOST_LISTED) this.skipped.push({ table, line, message: { en, zh } });
  }

  #distinct<Name extends Table>(table: Name, keyOf: (row: Dump[Name][number]) => string): Dump[Name][number][] {
    const first = new Map<string, Dump[Name][number]>();
    for (const row of this.#dump[table]) {
      const { line } = first.get(keyOf(row)) ?? {};
      if (line === undefined) first.set(keyOf(row), row);
      else this.#skip(table, row.line, `row ${line} has the same key`, `与第 ${line} 行的主键相同`);
    }
    return [...first.values()];
  }

  #under<Row extends { line: number }>(table: Table, rows: Row[], owners: Set<string>, ownerOf: (row: Row) => string) {
    const groups = Map.groupBy(rows, ownerOf);
    for (const [owner, orphans] of groups) {
      if (owners.has(owner)) continue;
      groups.delete(owner);
      for (const { line } of orphans)
        this.#skip(table, line, `it belongs to "${owner}", which is not there`, `它所属的“${owner}”不存在`);
    }
    return groups;
  }

  /** Counts an entry and all its rows. With a cause, they were skipped. */
  settle({ row, current, history, properties, previous }: Entry, outcome: Exclude<Fate, 'skipped'> | Words): void {
    const { accounts } = this;
    const fate = typeof outcome === 'string' ? outcome : 'skipped';
    if (typeof outcome === 'string') accounts.OS_WFENTRY[fate]++;
    else this.#skip('OS_WFENTRY', row.line, `entry ${row.ID}: ${outcome.en}`, `实例 ${row.ID}：${outcome.zh}`);
    accounts.OS_CURRENTSTEP[fate] += current.length;
    accounts.OS_HISTORYSTEP[fate] += history.length;
    accounts.OS_CURRENTSTEP_PREV[fate] += current.flatMap((step) => previous(step, true)).length;
    accounts.OS_HISTORYSTEP_PREV[fate] += history.flatMap((step) => previous(step, false)).length;
    accounts.OS_PROPERTYENTRY[fate] += properties.length;
  }

  /** Counts the users, groups and memberships, and gives the directory with them. People already there only gain groups. */
  mergePeople(current: DirectoryData): DirectoryData {
    const { accounts } = this;
    const people = new Map(current.people.map((person) => [person.id, person]));
    const put = (table: Table, line: number, person: Person) => {
      if (!personSchema.safeParse(person).success) {
        this.#skip(table, line, 'the name is too long, or the person has too many groups', '名称过长，或所属的组过多');
        return;
      }
      accounts[table][dequal(people.get(person.id), person) ? 'already' : 'imported']++;
      people.set(person.id, person);
    };
    let order = current.people.reduce((last, person) => Math.max(last, person.order), 0);
    for (const { line, USERNAME: id } of this.#distinct('OS_USER', ({ USERNAME }) => USERNAME)) {
      const added = { id, name: id, posts: [{ roles: [] }], groups: [], clearance: 0, active: true, order: ++order };
      put('OS_USER', line, people.get(id) ?? added);
    }
    for (const row of this.#distinct('OS_MEMBERSHIP', ({ USERNAME, GROUPNAME }) => `${USERNAME}\n${GROUPNAME}`)) {
      const { line, USERNAME: id, GROUPNAME: group } = row;
      const person = people.get(id);
      if (person) put('OS_MEMBERSHIP', line, { ...person, groups: [...new Set([...person.groups, group])] });
      else this.#skip('OS_MEMBERSHIP', line, `there is no user "${id}"`, `没有用户“${id}”`);
    }
    const groupsOf = (all: Iterable<Person>) => new Set([...all].flatMap(({ groups }) => groups));
    const [before, after] = [groupsOf(current.people), groupsOf(people.values())];
    for (const { line, GROUPNAME: group } of this.#distinct('OS_GROUP', ({ GROUPNAME }) => GROUPNAME)) {
      if (after.has(group)) accounts.OS_GROUP[before.has(group) ? 'already' : 'imported']++;
      else
        this.#skip(
          'OS_GROUP',
          line,
          `"${group}" has no members, and a group here is its members`,
          `组“${group}”没有成员，无需建立`,
        );
    }
    return { ...current, people: [...people.values()] };
  }
}
