import type { Directory } from '../directory/directory.ts';
import { fieldsReadBy, poolOf, type RuleContext } from '../directory/rules.ts';
import { UNIT_KINDS, type UnitKind, unitCode } from '../directory/schema.ts';
import type { Column, Fields } from '../fields/schema.ts';
import type { Flow } from '../flow/flow.ts';
import type { Rule } from '../flow/schema.ts';
import { reachableFrom } from '../graph.ts';
import type { Acting } from '../instance.ts';
import { listOf } from '../names.ts';
import {
  askedBy,
  type Edge,
  edgesIn,
  hingesOnBoth,
  type Party,
  sharingSender,
  textsComparedWith,
  withoutStarter,
} from './edges.ts';
import { oneOfEach, remember } from './memo.ts';

interface Outline {
  edges: Edge[];
  texts: Record<Party, Set<string> | undefined>;
  /** Rules that say who may take a disposal, by the status that it leaves. */
  allowed: [status: string, rules: Rule[]][];
}

/**
 * Sorts people into classes that a flow cannot tell apart, so that one of each stands for them all. Two holders are
 * alike if every rule that looks at the sender gives them the same classes of people next; two starters likewise.
 */
export class People {
  readonly #directory: Directory;
  readonly #secrecy: number;
  readonly #flowOf: (key: string) => Flow | undefined;
  readonly #outlines = new Map<Flow, Outline>();
  readonly #classifiers = new Map<string, (person: Acting) => number>();
  readonly #pools = new Map<string, { classes: number; only?: string }>();
  readonly #numbers = new Map<string, number>();
  #officers?: Set<string | undefined>[];
  readonly #ids = new Map<string, string[]>();

  constructor(directory: Directory, secrecy: number, flowOf: (key: string) => Flow | undefined) {
    this.#directory = directory;
    this.#secrecy = secrecy;
    this.#flowOf = flowOf;
  }

  /** Everyone who can hold a document, once for each of their posts. */
  everyone(): Acting[] {
    return this.#directory.people
      .filter(({ id }) => this.#directory.eligible(id, this.#secrecy))
      .flatMap(({ id: person, posts }) =>
        posts.map(({ unit }, index) => (index === 0 ? { person } : { person, post: unit })),
      );
  }

  /** What matters about whoever sends from a status. */
  senderClass(flow: Flow, status: string, sender: Acting): number {
    return this.#classifier(`sender ${flow.key} ${status}`, () => this.#senderTraits(flow, status))(sender);
  }

  /** What matters about the starter from a status onwards. */
  starterClass(flow: Flow, status: string, starter: Acting): number {
    return this.#classifier(`starter ${flow.key} ${status}`, () => this.#starterTraits(flow, status))(starter);
  }

  /** What matters about someone who is given a status: its holder, or the starter of its child. */
  recipientClass(flow: Flow, status: string, person: Acting): string {
    const { kind, flow: child } = flow.settings(status);
    return kind === 'subflow'
      ? this.beginnerClass(child, undefined, person)
      : String(this.senderClass(flow, status, person));
  }

  beginnerClass(key: string | undefined, status: string | undefined, starter: Acting): string {
    const flow = key === undefined ? undefined : this.#flowOf(key);
    if (!flow) return '';
    const at = status ?? flow.start.key;
    return `${this.starterClass(flow, at, starter)}/${this.senderClass(flow, at, starter)}`;
  }

  /** The facts about a person that an edge's candidates depend on. */
  anchorOf(asks: readonly string[], acting: Acting | undefined): string {
    if (!acting || asks.length === 0) return '';
    const directory = this.#directory;
    const [person, post] = [directory.person(acting.person), directory.postOf(acting)];
    const place = directory.placeOf(post);
    const unitsDownTo = (depth: number) => UNIT_KINDS.slice(0, depth + 1).map((kind) => place[kind]?.id);
    const facts: Record<string, unknown> = {
      id: [acting.person, acting.post],
      manager: person?.manager,
      role: post?.roles,
      group: person?.groups,
    };
    return JSON.stringify(
      asks.map((ask) => (ask in facts ? facts[ask] : unitsDownTo(UNIT_KINDS.indexOf(ask as UnitKind)))),
    );
  }

  /** The units that a person shares with a starter, and the offices that they hold over them. */
  standing(starter: Acting, other: Acting): boolean[] {
    const directory = this.#directory;
    const place = directory.placeOf(directory.postOf(starter));
    const theirs = directory.placeOf(directory.postOf(other));
    const officers = UNIT_KINDS.flatMap((kind) => [place[kind]?.head, place[kind]?.leader, place[kind]?.clerk]);
    return [
      ...UNIT_KINDS.map((kind) => place[kind] === theirs[kind]),
      ...[starter.person, directory.person(starter.person)?.manager, ...officers].map((id) => id === other.person),
    ];
  }

  /** The one person whom an edge finds for this sender, before the starter is left out; if there is just one. */
  onlyCandidate(edge: Edge, sender: Acting): string | undefined {
    return this.#pool(edge, sender).only;
  }

  /** The statuses by which a starter might take a document to its end with nobody else; empty if there is no such way. */
  wayAlone(flow: Flow, starter: Acting): string {
    const edges = new Map(this.#outline(flow).edges.map((edge) => [edge.via, edge]));
    const context = this.#context(flow, starter, starter);
    const mayHold = (edge: Edge | undefined) => {
      if (!edge || edge.via?.handledBy !== undefined || flow.settings(edge.status).nobody === 'skip') return true;
      return (
        fieldsReadBy(edge.rules).length > 0 || poolOf([...edge.rules, ...edge.fallback], context).find(starter.person)
      );
    };
    const way = [
      ...reachableFrom([flow.start.key], (key) =>
        flow.disposalsFrom(key).flatMap((via) => (!via.against && mayHold(edges.get(via)) ? [via.to] : [])),
      ),
    ];
    return way.some((key) => flow.settings(key).kind === 'end') ? way.join() : '';
  }

  /** One id for each kind of person or unit that a field can name. */
  idsFor(flow: Flow, field: string, type: Column['type'], starter: Acting, texts: readonly string[]): string[] {
    const directory = this.#directory;
    const holdsUnits = type.startsWith('department');
    const kinds = remember(this.#ids, `${flow.key} ${field} ${type}`, () => {
      const readers = this.#outline(flow).edges.filter(({ rules, fallback }) =>
        fieldsReadBy([...rules, ...fallback]).includes(field),
      );
      const departments = directory.units.filter(({ kind }) => kind === 'department');
      const named = directory.units.filter((unit) =>
        [unit.id, unitCode(unit), unit.name].some((spelling) => texts.includes(spelling)),
      );
      const ids = holdsUnits
        ? [...(departments.length > 0 ? departments : directory.units), ...named].map(({ id }) => id)
        : this.everyone().map(({ person }) => person);
      const distributes = flow.file.statuses.some(({ key }) => {
        const { main, copy } = flow.settings(key).distribute ?? {};
        return holdsUnits && fieldsReadBy([...listOf(main), ...listOf(copy)]).includes(field);
      });
      const receives = (id: string) =>
        [directory.unit(id)?.clerk, directory.unit(id)?.head].some((one) =>
          directory.eligible(one ?? '', this.#secrecy),
        );
      const kindOf = (id: string) => [
        (texts.includes(id) || named.some((unit) => unit.id === id)) && id,
        distributes && receives(id),
        readers.map((edge) =>
          this.#classesIn(edge, this.#candidates(edge, edge.rules, starter, starter, { [field]: id })),
        ),
      ];
      return oneOfEach(ids, (id) => JSON.stringify(kindOf(id))).sort(
        (a, b) => Number(distributes && !receives(a)) - Number(distributes && !receives(b)),
      );
    });
    const own = holdsUnits ? directory.placeOf(directory.postOf(starter)).department?.id : starter.person;
    return this.#outline(flow).texts.starter ? [...new Set([...kinds, ...listOf(own)])] : kinds;
  }

  #outline(flow: Flow): Outline {
    return remember(this.#outlines, flow, () => ({
      edges: edgesIn(flow),
      texts: { starter: textsComparedWith(flow, 'starter'), sender: textsComparedWith(flow, 'sender') },
      allowed: flow.file.disposals.flatMap(({ from, allowed }) => (allowed ? [[from, [...listOf(allowed)]]] : [])),
    }));
  }

  #number(description: unknown): number {
    return remember(this.#numbers, JSON.stringify(description), () => this.#numbers.size + 1);
  }

  #classifier(name: string, traitsOf: () => Trait[]): (person: Acting) => number {
    return remember(this.#classifiers, name, () => {
      const traits = traitsOf();
      const classes = new Map<string, number>();
      return (acting) => {
        if (traits.length === 0) return 0;
        const key = `${acting.person} ${acting.post}`;
        if (!classes.has(key)) {
          // Round a loop, a person's class can depend on itself. Meeting them again adds nothing.
          classes.set(key, 0);
          classes.set(key, this.#number(traits.map((trait) => trait(acting))));
        }
        return classes.get(key) ?? 0;
      };
    });
  }

  #senderTraits(flow: Flow, status: string): Trait[] {
    const { edges, texts, allowed } = this.#outline(flow);
    const left = sharingSender(flow, status);
    const entered = [...left].flatMap((key) => flow.disposalsFrom(key).map(({ to }) => flow.settings(to)));
    const next = edges.filter(({ via, status: at }) => left.has(via?.from ?? at));
    const later = edges.filter(({ via }) => via?.handledBy === status);
    return [
      ...this.#edgeTraits(next, 'sender'),
      ...this.#textTraits(texts, 'sender'),
      ...later.map(
        (edge): Trait =>
          (person) => [this.recipientClass(flow, edge.status, person), this.anchorOf(edge.via?.limits ?? [], person)],
      ),
      ...allowed
        .filter(([from]) => from === status)
        .map(
          ([, rules]): Trait =>
            (person) => {
              const relative = rules.flatMap((rule) => [...askedBy(rule, 'starter'), ...askedBy(rule, 'sender')]);
              const nobodyInParticular = { person: '' };
              const named = poolOf(rules, this.#context(flow, nobodyInParticular, nobodyInParticular)).find(
                person.person,
              );
              return relative.length > 0
                ? [Boolean(named), this.anchorOf(['role', 'group', 'department'], person)]
                : Boolean(named);
            },
        ),
      ...entered
        .filter(({ kind }) => kind === 'handoff')
        .map(
          ({ flow: key, status: at }): Trait =>
            (person) =>
              this.beginnerClass(key, at, person),
        ),
    ];
  }

  #starterTraits(flow: Flow, status: string): Trait[] {
    const { edges, texts, allowed } = this.#outline(flow);
    const ahead = reachableFrom([status], (key) => flow.disposalsFrom(key).map(({ to }) => to));
    const asked = allowed
      .filter(([from]) => ahead.has(from))
      .flatMap(([, rules]) => rules.flatMap((rule) => askedBy(rule, 'starter')));
    return [
      ...this.#edgeTraits(
        edges.filter(({ via, status: at }) => ahead.has(via?.from ?? at)),
        'starter',
      ),
      ...edges
        .filter((edge) => hingesOnBoth(edge) && ahead.has(edge.via?.from ?? edge.status))
        .map((edge) => this.#relianceTrait(edge)),
      ...this.#textTraits(texts, 'starter'),
      ...(asked.length > 0
        ? [
            (person: Acting) =>
              this.anchorOf(
                asked.filter((ask) => ask !== 'id'),
                person,
              ),
          ]
        : []),
    ];
  }

  #edgeTraits(edges: readonly Edge[], party: Party): Trait[] {
    const other = party === 'starter' ? 'sender' : 'starter';
    const byEntry = oneOfEach(edges, ({ status, via }) => JSON.stringify([status, via?.limits, via?.handledBy, !via]));
    return byEntry.flatMap((edge): Trait[] => {
      const { asks, rules, flow, status } = edge;
      // Where both people matter, or a field does, what one of them leads to cannot be told alone.
      if (asks[party].length > 0 && (asks[other].length > 0 || fieldsReadBy(rules).length > 0 || rules.length === 0)) {
        return [(person) => this.anchorOf(asks[party], person)];
      }
      const mindsSelf =
        party === 'starter'
          ? [...rules, ...edge.fallback].some(({ except }) => except)
          : flow.settings(status).skipRepeat;
      if (asks[party].length === 0 && !mindsSelf) return [];
      return [
        (person) => {
          const { classes, only } = this.#pool(edge, person);
          return only === person.person
            ? `only ${this.#classesIn(edge, this.#candidates(edge, rules, person, person))}`
            : asks[party].length > 0 && classes;
        },
      ];
    });
  }

  /** What kinds of sender have nobody but this person to send to, and how they stand to them. */
  #relianceTrait(edge: Edge): Trait {
    let relying: Map<string | undefined, Acting[]> | undefined;
    const kindOf = (sender: Acting, starter: Acting) =>
      JSON.stringify([this.anchorOf(['role'], sender), this.standing(starter, sender), this.#offices(sender)]);
    return (starter) => {
      relying ??= Map.groupBy(this.everyone(), (sender) => this.onlyCandidate(edge, sender));
      const kinds = relying.get(starter.person)?.map((sender) => kindOf(sender, starter));
      return [...new Set(kinds)].sort();
    };
  }

  #offices({ person }: Acting): unknown {
    const { people, units } = this.#directory;
    this.#officers ??= [
      people.map(({ manager }) => manager),
      units.map(({ head }) => head),
      units.map(({ leader }) => leader),
    ].map((ids) => new Set(ids));
    return this.#officers.map((officers) => officers.has(person));
  }

  #textTraits(texts: Outline['texts'], party: Party): Trait[] {
    const compared = texts[party];
    if (!compared) return [];
    const directory = this.#directory;
    return [
      (acting) => {
        const [person, post] = [directory.person(acting.person), directory.postOf(acting)];
        const units = UNIT_KINDS.map((kind) =>
          listOf(directory.placeOf(post)[kind]).flatMap((unit) => [unit.id, unitCode(unit), unit.name]),
        );
        const facts = [[acting.person, person?.name ?? ''], post?.roles ?? [], person?.groups ?? [], ...units];
        return facts.map((spellings) =>
          [...compared].filter((text) => spellings.some((spelling) => spelling.includes(text))),
        );
      },
    ];
  }

  #pool(edge: Edge, person: Acting): { classes: number; only?: string } {
    const key = `${edge.id} ${this.anchorOf([...edge.asks.starter, ...edge.asks.sender], person)}`;
    if (!this.#pools.has(key)) {
      const candidates = this.#candidates(
        { ...edge, fallback: withoutStarter(edge.fallback) },
        withoutStarter(edge.rules),
        person,
        person,
      );
      const only = candidates.length === 1 ? candidates[0]?.person : undefined;
      this.#pools.set(key, { classes: 0, only });
      this.#pools.set(key, { classes: this.#classesIn(edge, candidates), only });
    }
    return this.#pools.get(key) ?? { classes: 0 };
  }

  #classesIn({ flow, status }: Edge, candidates: readonly Acting[]): number {
    const classes = new Set(candidates.map((candidate) => this.recipientClass(flow, status, candidate)));
    return this.#number([[...classes].sort(), flow.settings(status).mode === 'lead' && candidates.length > 1]);
  }

  #candidates(
    { flow, fallback, via }: Edge,
    rules: Rule[],
    starter: Acting,
    sender: Acting,
    fields: Fields = {},
  ): Acting[] {
    const context = { ...this.#context(flow, starter, sender), fields };
    const eligible = (pool: Acting[]) => pool.filter(({ person }) => this.#directory.eligible(person, this.#secrecy));
    const first = eligible(poolOf(rules, { ...context, limits: via?.limits }).all());
    return first.length > 0 ? first : eligible(poolOf(fallback, context).all());
  }

  #context({ definitions }: Flow, starter: Acting, sender: Acting): RuleContext {
    return { directory: this.#directory, starter, sender, fields: {}, definitions };
  }
}

type Trait = (person: Acting) => unknown;
