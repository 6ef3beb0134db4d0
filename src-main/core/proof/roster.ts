import type { Directory } from '../directory/directory.ts';
import { fieldsReadBy, poolOf, type RuleContext } from '../directory/rules.ts';
import { spellingsOf, UNIT_KINDS, type UnitKind } from '../directory/schema.ts';
import type { Fields } from '../fields/schema.ts';
import type { Flow } from '../flow/flow.ts';
import type { Rule } from '../flow/schema.ts';
import { reachableFrom } from '../graph.ts';
import type { Acting } from '../instance.ts';
import { listOf } from '../names.ts';
import type { Edge } from './edges.ts';
import type { Survey } from './survey.ts';

/** What the directory says about people, at one level of secrecy, in the terms that the search compares them by. */
export class Roster {
  readonly directory: Directory;
  readonly secrecy: number;
  #officers?: Set<string | undefined>[];

  constructor(directory: Directory, secrecy: number) {
    this.directory = directory;
    this.secrecy = secrecy;
  }

  /** Everyone who can hold a document, once for each of their posts. */
  everyone(): Acting[] {
    return this.directory.people
      .filter(({ id }) => this.directory.eligible(id, this.secrecy))
      .flatMap(({ id: person, posts }) =>
        posts.map(({ unit }, index) => (index === 0 ? { person } : { person, post: unit })),
      );
  }

  /** The facts about a person that an edge's candidates depend on. */
  anchorOf(asks: readonly string[], acting: Acting | undefined): string {
    if (!acting || asks.length === 0) return '';
    const { directory } = this;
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
    const { directory } = this;
    const place = directory.placeOf(directory.postOf(starter));
    const theirs = directory.placeOf(directory.postOf(other));
    const officers = UNIT_KINDS.flatMap((kind) => [place[kind]?.head, place[kind]?.leader, place[kind]?.clerk]);
    return [
      ...UNIT_KINDS.map((kind) => place[kind] === theirs[kind]),
      ...[starter.person, directory.person(starter.person)?.manager, ...officers].map((id) => id === other.person),
    ];
  }

  /** Whether a person is anyone's manager, a head, or a supervising leader. */
  offices({ person }: Acting): unknown {
    const { people, units } = this.directory;
    this.#officers ??= [
      people.map(({ manager }) => manager),
      units.map(({ head }) => head),
      units.map(({ leader }) => leader),
    ].map((ids) => new Set(ids));
    return this.#officers.map((officers) => officers.has(person));
  }

  /** Which of these texts each fact about a person would match in an expression. */
  textsMatching(acting: Acting, texts: ReadonlySet<string>): string[][] {
    const { directory } = this;
    const [person, post] = [directory.person(acting.person), directory.postOf(acting)];
    const units = UNIT_KINDS.map((kind) => listOf(directory.placeOf(post)[kind]).flatMap(spellingsOf));
    const facts = [[acting.person, person?.name ?? ''], post?.roles ?? [], person?.groups ?? [], ...units];
    return facts.map((spellings) => [...texts].filter((text) => spellings.some((spelling) => spelling.includes(text))));
  }

  /** The statuses by which a starter might take a document to its end with nobody else; empty if there is no such way. */
  wayAlone({ flow, edges: all }: Pick<Survey, 'flow' | 'edges'>, starter: Acting): string {
    const edges = new Map(all.map((edge) => [edge.via, edge]));
    const context = this.context(flow, starter, starter);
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

  candidates(
    { flow, fallback, via }: Edge,
    rules: Rule[],
    starter: Acting,
    sender: Acting,
    fields: Fields = {},
  ): Acting[] {
    const context = { ...this.context(flow, starter, sender), fields };
    const eligible = (pool: Acting[]) => pool.filter(({ person }) => this.directory.eligible(person, this.secrecy));
    const first = eligible(poolOf(rules, { ...context, limits: via?.limits }).all());
    return first.length > 0 ? first : eligible(poolOf(fallback, context).all());
  }

  context({ definitions }: Flow, starter: Acting, sender: Acting): RuleContext {
    return { directory: this.directory, starter, sender, fields: {}, definitions };
  }
}
