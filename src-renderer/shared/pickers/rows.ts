import type { Directory } from '../../../src-main/core/directory/directory.ts';
import type { Person, Unit } from '../../../src-main/core/directory/schema.ts';
import { type Matcher, normalise } from './matching.ts';

export type PickerRow =
  { person: Person; depth: number } | { person?: undefined; unit: Unit | undefined; depth: number; members: string[] };

/** The unit and those above it, outermost first. */
export function lineOf(directory: Directory, id: string | undefined): Unit[] {
  const unit = id === undefined ? undefined : directory.unit(id);
  return unit ? [...lineOf(directory, unit.parent), unit] : [];
}

/** Those whose name or id matches, or who hold a post in a unit whose name does. */
export function findPeople(directory: Directory, people: readonly Person[], search: string, matches: Matcher) {
  const typed = normalise(search);
  if (typed === '') return people;
  const named = people.filter(({ id, name }) => id.toLowerCase() === typed || matches(name, typed));
  if (named.length > 0) return named;
  const units = new Set(
    directory.units
      .filter(({ id }) => lineOf(directory, id).some(({ name }) => matches(name, typed)))
      .map(({ id }) => id),
  );
  return people.filter(({ posts }) => posts.some(({ unit }) => unit !== undefined && units.has(unit)));
}

/**
 * Each person once, under the units of their main post. A unit's `members` are everyone listed who holds any post in
 * it or below it.
 */
export function groupByUnit(directory: Directory, people: readonly Person[]): PickerRow[] {
  const lines = new Map(directory.units.map(({ id }) => [id, lineOf(directory, id)]));
  const unitsOver = (unit: string | undefined) => lines.get(unit ?? '') ?? [];
  const members = new Map<Unit | undefined, Set<string>>();
  for (const { id, posts } of people) {
    const units = posts.flatMap(({ unit }): (Unit | undefined)[] =>
      unit === undefined ? [undefined] : unitsOver(unit),
    );
    for (const unit of units) members.set(unit, (members.get(unit) ?? new Set()).add(id));
  }

  const rows: PickerRow[] = [];
  const headed = new Set<Unit | undefined>();
  for (const [home, residents] of Map.groupBy(people, ({ posts }) => posts[0]?.unit)) {
    const line = home === undefined ? [undefined] : unitsOver(home);
    line.forEach((unit, depth) => {
      if (!headed.has(unit)) rows.push({ unit, depth, members: [...(members.get(unit) ?? [])] });
      headed.add(unit);
    });
    for (const person of residents) rows.push({ person, depth: line.length });
  }
  return rows;
}
