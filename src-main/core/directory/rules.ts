import type { Field, Fields } from '../fields/schema.ts';
import type { DisposalLimit, Rule, Rules, UnitReference } from '../flow/schema.ts';
import type { Acting } from '../instance.ts';
import { listOf, own } from '../names.ts';
import type { Directory } from './directory.ts';
import { type Person, type Post, UNIT_KINDS, type Unit, type UnitKind, unitCode } from './schema.ts';

/** The document that a rule is judged for. */
export interface RuleContext {
  directory: Directory;
  starter: Acting;
  sender?: Acting;
  fields: Readonly<Fields>;
  definitions: ReadonlyMap<string, Field>;
  limits?: readonly DisposalLimit[];
}

const OFFICES = [
  ['headOf', 'head'],
  ['leaderOf', 'leader'],
  ['clerkOf', 'clerk'],
] as const;

/** Everyone whom the rules name, active or not, in directory order and in the post that fits. */
export function everyoneIn(rules: Rules, context: RuleContext): Acting[] {
  const { directory } = context;
  const possible = new Set(listOf(rules).flatMap((rule) => narrowestSet(rule, context)));
  return [...possible]
    .sort((a, b) => directory.rankOf(a.id) - directory.rankOf(b.id))
    .flatMap((person) => matchOf(rules, person, context) ?? []);
}

/** The person in the post by which the rules name them, if they do. */
export function matchOf(rules: Rules, person: Person, context: RuleContext): Acting | undefined {
  for (const rule of listOf(rules)) {
    const post = fittingPost(rule, person, context);
    if (post) return post === person.posts[0] ? { person: person.id } : { person: person.id, post: post.unit };
  }
  return undefined;
}

function fittingPost(rule: Rule, person: Person, context: RuleContext): Post | undefined {
  const named = namedBy(rule, context);
  if (named && !named.some((one) => one.person === person.id)) return undefined;
  if (rule.group && !overlap(listOf(rule.group), person.groups)) return undefined;
  if (rule.except && matchOf(rule.except, person, { ...context, limits: undefined })) return undefined;
  const fits = (post: Post) => postFits(rule, post, context) && withinLimits(person, post, context);
  const suggested = named?.find((one) => one.person === person.id && one.post !== undefined);
  const preferred = suggested && context.directory.postOf(suggested);
  return preferred && fits(preferred) ? preferred : person.posts.find(fits);
}

function postFits(rule: Rule, post: Post, context: RuleContext): boolean {
  const { directory } = context;
  if (rule.role && !overlap(listOf(rule.role), post.roles)) return false;
  for (const kind of UNIT_KINDS) {
    if (!rule[kind]) continue;
    const unit = directory.placeOf(post)[kind];
    if (!unit || !overlap(listOf(rule[kind]), [unit.id, unitCode(unit), unit.name])) return false;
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

/** The people that all the rule's keys which name individuals agree on; undefined when it has no such key. */
function namedBy(rule: Rule, context: RuleContext): Acting[] | undefined {
  let named: Acting[] | undefined;
  const keep = (people: Acting[]) => {
    named = named ? people.filter(({ person }) => named?.some((one) => one.person === person)) : people;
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

function narrowestSet(rule: Rule, context: RuleContext): readonly Person[] {
  const { directory } = context;
  const named = namedBy(rule, context);
  if (named) return named.flatMap(({ person }) => directory.person(person) ?? []);
  for (const kind of ['role', 'group'] as const) {
    if (rule[kind]) return listOf(rule[kind]).flatMap((tag) => directory.membersOf(kind, tag));
  }
  return directory.people;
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
