import type { Acting } from '../instance.ts';
import type { DirectoryData, Person, Post, ProxyWindow, Unit, UnitKind } from './schema.ts';

/** The nearest unit of each kind at or above a post, within its own company. */
export type Placement = Partial<Record<UnitKind, Unit>>;

type Tag = 'role' | 'group' | 'unit';

const NOWHERE: Placement = {};

/** The organisation, indexed for the rules. Its data must have passed `checkDirectory`, and is never changed. */
export class Directory {
  readonly data: DirectoryData;
  /** In directory order: a unit comes before the units inside it, and its departments before its branch companies. */
  readonly units: Unit[] = [];
  /** In directory order, by main post. */
  readonly people: Person[];
  readonly #people: Map<string, Person>;
  readonly #units: Map<string, Unit>;
  readonly #placements = new Map<string, Placement>();
  readonly #ranks: Map<string, number>;
  readonly #proxies: Map<string, ProxyWindow[]>;
  readonly #tagged: Record<Tag, Map<string, Person[]>> = { role: new Map(), group: new Map(), unit: new Map() };

  constructor(data: DirectoryData) {
    this.data = data;
    this.#people = new Map(data.people.map((person) => [person.id, person]));
    this.#units = new Map(data.units.map((unit) => [unit.id, unit]));
    this.#proxies = Map.groupBy(data.proxies, ({ proxy }) => proxy);
    const inside = Map.groupBy(data.units, ({ parent }) => parent);
    const descend = (parent: string | undefined, above: Placement) => {
      for (const unit of inside.get(parent)?.sort(siblingOrder) ?? []) {
        const placement = unit.kind === 'company' ? { company: unit } : { ...above, [unit.kind]: unit };
        this.units.push(unit);
        this.#placements.set(unit.id, placement);
        descend(unit.id, placement);
      }
    };
    descend(undefined, NOWHERE);

    const unitRanks = new Map<string | undefined, number>(this.units.map(({ id }, rank) => [id, rank]));
    const unitRank = ({ posts }: Person) => unitRanks.get(posts[0]?.unit) ?? unitRanks.size;
    this.people = data.people.toSorted((a, b) => unitRank(a) - unitRank(b) || a.order - b.order);
    this.#ranks = new Map(this.people.map(({ id }, rank) => [id, rank]));
    for (const person of this.people) {
      this.#tag('role', new Set(person.posts.flatMap(({ roles }) => roles)), person);
      this.#tag('group', new Set(person.groups), person);
      this.#tag('unit', new Set(person.posts.flatMap(({ unit }) => this.#unitsAround(unit))), person);
    }
  }

  /** A unit and those above it, up to its own company. */
  #unitsAround(id: string | undefined): string[] {
    const unit = id === undefined ? undefined : this.#units.get(id);
    return unit ? [unit.id, ...(unit.kind === 'company' ? [] : this.#unitsAround(unit.parent))] : [];
  }

  #tag(kind: Tag, tags: Set<string>, person: Person): void {
    for (const tag of tags) {
      const members = this.#tagged[kind].get(tag);
      if (members) members.push(person);
      else this.#tagged[kind].set(tag, [person]);
    }
  }

  person(id: string): Person | undefined {
    return this.#people.get(id);
  }

  unit(id: string): Unit | undefined {
    return this.#units.get(id);
  }

  nameOf(id: string): string {
    return this.#people.get(id)?.name ?? id;
  }

  rankOf(id: string): number {
    return this.#ranks.get(id) ?? this.#ranks.size;
  }

  membersOf(kind: Tag, tag: string): readonly Person[] {
    return this.#tagged[kind].get(tag) ?? [];
  }

  /** A post that the person has since left gives way to their main one. */
  postOf({ person, post }: Acting): Post | undefined {
    const posts = this.#people.get(person)?.posts;
    return (post === undefined ? undefined : posts?.find(({ unit }) => unit === post)) ?? posts?.[0];
  }

  placeOf(post: Pick<Post, 'unit'> | undefined): Placement {
    return (post?.unit === undefined ? undefined : this.#placements.get(post.unit)) ?? NOWHERE;
  }

  /** Whether the post is in the unit or below it, without crossing into a branch company. */
  isWithin(post: Post, unit: Unit): boolean {
    return this.#unitsAround(post.unit).includes(unit.id);
  }

  eligible(id: string, secrecy: number): boolean {
    const person = this.#people.get(id);
    return person?.active === true && person.clearance >= secrecy;
  }

  /** The people whose work items this proxy may act on now. */
  principalsOf(proxy: string, now: number): string[] {
    const windows = this.#proxies.get(proxy);
    if (!windows) return [];
    return [...new Set(windows.filter(({ from, to }) => from <= now && now < to).map(({ person }) => person))];
  }
}

const siblingOrder = (a: Unit, b: Unit) =>
  Number(a.kind === 'company') - Number(b.kind === 'company') || a.order - b.order;
