import { fieldsReadBy, poolOf } from '../directory/rules.ts';
import { spellingsOf } from '../directory/schema.ts';
import type { Column } from '../fields/schema.ts';
import type { Flow } from '../flow/flow.ts';
import type { Rule } from '../flow/schema.ts';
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
import type { Roster } from './roster.ts';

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
  readonly #roster: Roster;
  readonly #flowOf: (key: string) => Flow | undefined;
  readonly #outlines = new Map<Flow, Outline>();
  readonly #classifiers = new Map<string, (person: Acting) => number>();
  readonly #traits = new Map<string, Trait[]>();
  readonly #pools = new Map<string, { classes: number; only?: string }>();
  readonly #numbers = new Map<string, number>();
  readonly #ids = new Map<string, string[]>();

  constructor(roster: Roster, flowOf: (key: string) => Flow | undefined) {
    this.#roster = roster;
    this.#flowOf = flowOf;
  }

  /** What matters about whoever sends from a status. */
  senderClass(flow: Flow, status: string, sender: Acting): number {
    return this.#classifier(`sender ${flow.key} ${status}`, () => this.#senderTraitsAt(flow, status))(sender);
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

  /** The one person whom an edge finds for this sender, before the starter is left out; if there is just one. */
  onlyCandidate(edge: Edge, sender: Acting): string | undefined {
    return this.#pool(edge, sender).only;
  }

  /** One id for each kind of person or unit that a field can name. */
  idsFor(flow: Flow, field: string, type: Column['type'], starter: Acting, texts: readonly string[]): string[] {
    const { directory, secrecy } = this.#roster;
    const holdsUnits = type.startsWith('department');
    const kinds = remember(this.#ids, `${flow.key} ${field} ${type}`, () => {
      const readers = this.#outline(flow).edges.filter(({ rules, fallback }) =>
        fieldsReadBy([...rules, ...fallback]).includes(field),
      );
      const departments = directory.units.filter(({ kind }) => kind === 'department');
      const named = directory.units.filter((unit) => spellingsOf(unit).some((spelling) => texts.includes(spelling)));
      const ids = holdsUnits
        ? [...(departments.length > 0 ? departments : directory.units), ...named].map(({ id }) => id)
        : this.#roster.everyone().map(({ person }) => person);
      const distributes = flow.file.statuses.some(({ key }) => {
        const { main, copy } = flow.settings(key).distribute ?? {};
        return holdsUnits && fieldsReadBy([...listOf(main), ...listOf(copy)]).includes(field);
      });
      const receives = (id: string) =>
        [directory.unit(id)?.clerk, directory.unit(id)?.head].some((one) => directory.eligible(one ?? '', secrecy));
      const kindOf = (id: string) => [
        (texts.includes(id) || named.some((unit) => unit.id === id)) && id,
        distributes && receives(id),
        readers.map((edge) =>
          this.#classesIn(edge, this.#roster.candidates(edge, edge.rules, starter, starter, { [field]: id })),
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

  #senderTraitsAt(flow: Flow, status: string): Trait[] {
    return remember(this.#traits, `${flow.key} ${status}`, () => this.#senderTraits(flow, status));
  }

  #senderTraits(flow: Flow, status: string): Trait[] {
    const { edges, texts, allowed } = this.#outline(flow);
    const left = sharingSender(flow, status);
    const entered = [...left].flatMap((key) => flow.targetsOf(key).map((to) => flow.settings(to)));
    const next = edges.filter(({ via, status: at }) => left.has(via?.from ?? at));
    const later = edges.filter(({ via }) => via?.handledBy === status);
    return [
      ...this.#edgeTraits(next, 'sender'),
      ...this.#textTraits(texts, 'sender'),
      ...later.map(
        (edge): Trait =>
          (person) => [
            this.recipientClass(flow, edge.status, person),
            this.#roster.anchorOf(edge.via?.limits ?? [], person),
          ],
      ),
      ...allowed
        .filter(([from]) => from === status)
        .map(
          ([, rules]): Trait =>
            (person) => {
              const relative = rules.flatMap((rule) => [...askedBy(rule, 'starter'), ...askedBy(rule, 'sender')]);
              const nobodyInParticular = { person: '' };
              const named = poolOf(rules, this.#roster.context(flow, nobodyInParticular, nobodyInParticular)).find(
                person.person,
              );
              return relative.length > 0
                ? [Boolean(named), this.#roster.anchorOf(['role', 'group', 'department'], person)]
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
    const ahead = flow.onwardFrom([status]);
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
              this.#roster.anchorOf(
                asked.filter((ask) => ask !== 'id'),
                person,
              ),
          ]
        : []),
    ];
  }

  #edgeTraits(edges: readonly Edge[], party: Party): Trait[] {
    const other = party === 'starter' ? 'sender' : 'starter';
    return oneOfEach(edges, (edge) => this.#likenessOf(edge, party)).flatMap((edge): Trait[] => {
      const { asks, rules, flow, status } = edge;
      // Where both people matter, or a field does, what one of them leads to cannot be told alone.
      if (asks[party].length > 0 && (asks[other].length > 0 || fieldsReadBy(rules).length > 0 || rules.length === 0)) {
        return [(person) => this.#roster.anchorOf(asks[party], person)];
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
            ? `only ${this.#classesIn(edge, this.#roster.candidates(edge, rules, person, person))}`
            : asks[party].length > 0 && classes;
        },
      ];
    });
  }

  /**
   * Edges that are alike tell the same people apart. Every starter is tried at every edge ahead, so for them the
   * statuses whose holders are all of one class count only by their rules.
   */
  #likenessOf({ flow, status, via, rules, fallback, asks }: Edge, party: Party): string {
    const { kind, mode } = flow.settings(status);
    const isPlain = party === 'starter' && kind !== 'subflow' && this.#senderTraitsAt(flow, status).length === 0;
    const holders = isPlain ? mode === 'lead' : status;
    return JSON.stringify([holders, rules, fallback, asks, via?.limits, via?.handledBy, !via]);
  }

  /** What kinds of sender have nobody but this person to send to, and how they stand to them. */
  #relianceTrait(edge: Edge): Trait {
    let relying: Map<string | undefined, Acting[]> | undefined;
    const kindOf = (sender: Acting, starter: Acting) =>
      JSON.stringify([
        this.#roster.anchorOf(['role'], sender),
        this.#roster.standing(starter, sender),
        this.#roster.offices(sender),
      ]);
    return (starter) => {
      relying ??= Map.groupBy(this.#roster.everyone(), (sender) => this.onlyCandidate(edge, sender));
      const kinds = relying.get(starter.person)?.map((sender) => kindOf(sender, starter));
      return [...new Set(kinds)].sort();
    };
  }

  #textTraits(texts: Outline['texts'], party: Party): Trait[] {
    const compared = texts[party];
    return compared ? [(person) => this.#roster.textsMatching(person, compared)] : [];
  }

  #pool(edge: Edge, person: Acting): { classes: number; only?: string } {
    const key = `${edge.id} ${this.#roster.anchorOf([...edge.asks.starter, ...edge.asks.sender], person)}`;
    if (!this.#pools.has(key)) {
      const candidates = this.#roster.candidates(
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
}

type Trait = (person: Acting) => unknown;
