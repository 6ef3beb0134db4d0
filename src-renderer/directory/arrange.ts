import type { Directory } from '../../src-main/core/directory/directory.ts';
import type { Person, Unit } from '../../src-main/core/directory/schema.ts';

/** The siblings with `moved` at `index`, numbered afresh. */
export function placedAt<T extends { id: string; order: number }>(siblings: T[], moved: T, index: number): T[] {
  return siblings
    .filter(({ id }) => id !== moved.id)
    .toSpliced(index, 0, moved)
    .map((item, place) => ({ ...item, order: place + 1 }));
}

/** Those that a unit is ordered among. Branch companies always follow the departments, so the two are apart. */
export const unitsBeside = (directory: Directory, { parent, kind }: Pick<Unit, 'parent' | 'kind'>): Unit[] =>
  directory.units.filter((unit) => unit.parent === parent && (unit.kind === 'company') === (kind === 'company'));

export const peopleBeside = (directory: Directory, { posts }: Pick<Person, 'posts'>): Person[] =>
  directory.people.filter((person) => person.posts[0]?.unit === posts[0]?.unit);

export const orderAfter = (siblings: { order: number }[]): number => (siblings.at(-1)?.order ?? 0) + 1;
