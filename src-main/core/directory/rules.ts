import type { Field, Fields } from '../fields/schema.ts';
import type { DisposalLimit, Rule, Rules, UnitReference } from '../flow/schema.ts';
import type { Acting } from '../instance.ts';
import { listOf, own } from '../names.ts';
import type { Directory } from './directory.ts';
import { type Person, type Post, spellingsOf, UNIT_KINDS, type Unit, type UnitKind } from './schema.ts';

/** The document that a rule is judged for. */
export interface RuleContext {
  directory: Directory;
  starter: Acting;
  sender?: Acting;
  fields: Readonly<Fields>;
  definitions: ReadonlyMap<string, Field>;
  limits?: readonly DisposalLimit[];
  /** Judge people in their post in this unit alone. */
  onlyPost?: string;
}

const OFFICES = [
  ['headOf', 'head'],
  ['leaderOf', 'leader'],
  ['clerkOf', 'clerk'],
] as const;

/** Some people, each in the post by which they belong. One is looked up without listing them all. */
export interface Pool {
  find(person: string): Acting | undefined;
  some(fits: (person: string) => boolean): boolean;
  /** In directory order. */
  all(): Acting[];
}

/** Everyone whom the rules name, active or not. */
export function poolOf(rules: Rules | undefined, context: RuleContext): Pool {
  const { directory } = context;
  const matchers = listOf(rules).map((rule) => matcherOf(rule, context));
  const find = (id: string) => {
    const person = directory.person(id);
    if (!person) return undefined;
    for (const { postOf } of matchers) {
      const post = postOf(person);
      if (post) return post === person.posts[0] ? { person: id } : { person: id, post: post.unit };
    }
    return undefined;
  };
  const some = (fits: (person: string) => boolean) =>
    matchers.some(({ possible }) => possible().some(({ id }) => fits(id) && find(id)));
  const all = () =>
    [...new Set(matchers.flatMap(({ possible }) => possible()))]
      .flatMap(({ id }) => find(id) ?? [])
      .sort((a, b) => directory.rankOf(a.person) - directory.rankOf(b.person));
  return { find, some, all };
}

function matcherOf(rule: Rule, context: RuleContext) {
  const { directory } = context;
  const named = namedBy(rule, context);
  const excepted = rule.except && poolOf(rule.except, { ...context, limits: undefined });
  return {
    postOf(person: Person): Post | undefined {
      if (named && !named.has(person.id)) return undefined;
      if (rule.group && !overlap(listOf(rule.group), person.groups)) return undefined;
      if (excepted?.find(person.id)) return undefined;
      const fits = (post: Post) => postFits(rule, post, context) && withinLimits(person, post, context);
      const suggested = named?.get(person.id);
      const preferred = suggested === undefined ? undefined : person.posts.find(({ unit }) => unit === suggested);
      return preferred && fits(preferred) ? preferred : person.posts.find(fits);
    },
    /** The shortest list at hand that has everyone whom the rule can match. */
    possible(): readonly Person[] {
      if (named) return [...named.keys()].flatMap((id) => directory.person(id) ?? []);
      const bounds = UNIT_KINDS.filter((kind) => context.limits?.includes(kind)).map(
        (kind) => `sender.${kind}` as const,
      );
      const lists = [
        ...(['role', 'group'] as const).map((kind) => listOf(rule[kind]).map((tag) => directory.membersOf(kind, tag))),
        ...[...listOf(rule.within), ...bounds].map((reference) =>
          unitsOf(reference, context).map(({ id }) => directory.membersOf('unit', id)),
        ),
      ].filter((parts) => parts.length > 0);
      return lists
        .map(([first = [], ...more]) => (more.length > 0 ? first.concat(...more) : first))
        .reduce((a, b) => (b.length < a.length ? b : a), directory.people);
    },
  };
}

function postFits(rule: Rule, post: Post, context: RuleContext): boolean {
  const { directory } = context;
  if ((context.onlyPost ?? post.unit) !== post.unit) return false;
  if (rule.role && !overlap(listOf(rule.role), post.roles)) return false;
  for (const kind of UNIT_KINDS) {
    if (!rule[kind]) continue;
    const unit = directory.placeOf(post)[kind];
    if (!unit || !overlap(listOf(rule[kind]), spellingsOf(unit))) return false;
  }
  const inOneOf = (reference: UnitReference) =>
    unitsOf(reference, context).some((unit) => directory.isWithin(post, unit));
  if (rule.within && !inOneOf(rule.within)) return false;
  return !(rule.field && holdsUnits(rule.field, context)) || inOneOf({ field: rule.field });
}

export function withinLimits(person: Person, post: Post, { directory, sender, limits }: RuleContext): boolean {
  if (!limits?.length) return true;
  const senderPost = sender && directory.postOf(sender);
  if (!senderPost) return false;
  return limits.every((limit) => {
    if (limit === 'role') return overlap(post.roles, senderPost.roles);
    if (limit === 'group') return overlap(person.groups, directory.person(sender.person)?.groups ?? []);
    const [theirs, senders] = [directory.placeOf(post), directory.placeOf(senderPost)];
    // Two people with no room share one only in the sense that they sit directly in the same department.
    return UNIT_KINDS.slice(0, UNIT_KINDS.indexOf(limit) + 1).every((kind) => theirs[kind] === senders[kind]);
  });
}

/** Whom all the rule's keys that name individuals agree on, with the post they suggest; undefined if it has none. */
function namedBy(rule: Rule, context: RuleContext): Map<string, string | undefined> | undefined {
  let named: Map<string, string | undefined> | undefined;
  const keep = (people: Acting[]) => {
    const agreed = people.filter(({ person }) => named?.has(person) ?? true);
    named = new Map(agreed.map(({ person, post }) => [person, post]));
  };
  const plain = (ids: readonly string[]) => ids.map((person) => ({ person }));
  if (rule.people) keep(plain(listOf(rule.people)));
  if (rule.field && !holdsUnits(rule.field, context)) keep(plain(idsIn(context.fields, rule.field)));
  if (rule.managerOf) keep(plain(listOf(context.directory.person(context[rule.managerOf]?.person ?? '')?.manager)));
  if (rule.starter) keep([context.starter]);
  for (const [key, office] of OFFICES) {
    const reference = rule[key];
    if (!reference) continue;
    keep(
      unitsOf(reference, context).flatMap((unit) => listOf(unit[office]).map((person) => ({ person, post: unit.id }))),
    );
  }
  return named;
}

export function unitsOf(reference: UnitReference, context: RuleContext): readonly Unit[] {
  const { directory } = context;
  if (typeof reference !== 'string') {
    const ids = 'unit' in reference ? [reference.unit] : idsIn(context.fields, reference.field);
    return ids.flatMap((id) => directory.unit(id) ?? []);
  }
  const [whose, kind] = reference.split('.') as ['starter' | 'sender', UnitKind];
  const acting = context[whose];
  return listOf(directory.placeOf(acting && directory.postOf(acting))[kind]);
}

export function holdsUnits(field: string, { definitions }: Pick<RuleContext, 'definitions'>): boolean {
  return definitions.get(field)?.type.startsWith('department') ?? false;
}

/** The fields whose values decide whom the rules name. */
export function fieldsReadBy(rules: Rules | undefined): string[] {
  return listOf(rules).flatMap((rule) => [
    ...listOf(rule.field),
    ...[rule.within, rule.headOf, rule.leaderOf, rule.clerkOf].flatMap((reference) =>
      typeof reference === 'object' && 'field' in reference ? [reference.field] : [],
    ),
    ...fieldsReadBy(rule.except),
  ]);
}

function idsIn(fields: Readonly<Fields>, key: string): string[] {
  return listOf<unknown>(own(fields, key) ?? undefined).filter((id) => typeof id === 'string');
}

const overlap = (some: readonly string[], others: readonly string[]) => some.some((one) => others.includes(one));
