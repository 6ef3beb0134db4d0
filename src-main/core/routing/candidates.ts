import { fieldsReadBy, type Pool, poolOf, withinLimits } from '../directory/rules.ts';
import type { Disposal } from '../flow/schema.ts';
import type { Acting, Handled, TaskVisit } from '../instance.ts';
import { listOf, own } from '../names.ts';
import { chainOf, type Located, type Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { noteReads, ruleContextOf } from '../turn/scope.ts';

/** Who may get a status that is entered by this disposal from this sender. */
export function candidatesOf(
  doc: Doc,
  site: Site,
  status: string,
  via: Disposal | undefined,
  sender: Acting | undefined,
): Pool {
  const { kind, handlers, nobody } = doc.flow.settings(status);
  const context = ruleContextOf(doc, site, sender, [
    ...listOf(handlers),
    ...(typeof nobody === 'object' ? listOf(nobody) : []),
  ]);
  const limited = via?.limits ? { ...context, limits: via.limits } : context;
  let named: Pool;
  if (via?.handledBy !== undefined) {
    const people = handledAt(doc, site, via.handledBy).filter((acting) => {
      const [person, post] = [context.directory.person(acting.person), context.directory.postOf(acting)];
      return person && post && withinLimits(person, post, limited);
    });
    const ordered = people.toSorted((a, b) => context.directory.rankOf(a.person) - context.directory.rankOf(b.person));
    named = {
      find: (id) => ordered.find(({ person }) => person === id),
      some: (fits) => ordered.some(({ person }) => fits(person)),
      all: () => ordered,
    };
  } else {
    named = kind === 'start' ? poolOf({ starter: true }, context) : poolOf(handlers, limited);
  }
  const first = eligibleIn(doc, named);
  return typeof nobody === 'object' && isEmptyPool(first) ? eligibleIn(doc, poolOf(nobody, context)) : first;
}

export function eligibleIn(doc: Doc, pool: Pool): Pool {
  let all: Acting[] | undefined;
  return {
    find: (id) => (doc.canReceive(id) ? pool.find(id) : undefined),
    some: (fits) => pool.some((id) => doc.canReceive(id) && fits(id)),
    all: () => {
      all ??= pool.all().filter(({ person }) => doc.canReceive(person));
      return all;
    },
  };
}

export const isEmptyPool = (pool: Pool): boolean => !pool.some(() => true);

export function noteHandlerReads(doc: Doc, site: Site, status: string): void {
  const { handlers, nobody } = doc.flow.settings(status);
  noteReads(doc, site, fieldsReadBy(handlers));
  if (typeof nobody === 'object') noteReads(doc, site, fieldsReadBy(nobody));
}

/** The candidates of a visit that is already open, judged as when the document first came to it. */
export function candidatesOfVisit(doc: Doc, { site, visit }: Located<TaskVisit>): Pool {
  const via = visit.via === undefined ? undefined : doc.flow.disposal(visit.via);
  return candidatesOf(doc, site, visit.status, via, firstSenderOf(visit));
}

export const firstSenderOf = (visit: TaskVisit): Acting | undefined =>
  visit.returned ? visit.returned.firstSender : visit.sender;

export const isCandidate = (doc: Doc, located: Located<TaskVisit>, person: string): boolean =>
  candidatesOfVisit(doc, located).find(person) !== undefined;

/** A per-person branch remembers its own handlers, so that "back to 经办" does not cross to a sibling's. */
const memoriesAt = (doc: Doc, site: Site): { handled?: Handled }[] => [
  ...chainOf(site).flatMap(({ branch }) => (branch.person === undefined ? [] : [branch])),
  doc.instance,
];

function handledAt(doc: Doc, site: Site, status: string): readonly Acting[] {
  return memoriesAt(doc, site).flatMap(({ handled }) => own(handled, status) ?? [])[0]?.people ?? [];
}

export function rememberHandler(doc: Doc, { site, visit }: Located, acting: Acting): void {
  if (!doc.flow.remembered.has(visit.status)) return;
  for (const memory of memoriesAt(doc, site)) {
    const known = own(memory.handled, visit.status);
    const latest =
      known?.visit === visit.id
        ? { ...known, people: [...known.people.filter(({ person }) => person !== acting.person), acting] }
        : { visit: visit.id, people: [acting], earlier: known?.people };
    memory.handled = { ...memory.handled, [visit.status]: latest };
  }
}

export function forgetHandler(doc: Doc, { site, visit }: Located, withdrawer: string): void {
  for (const memory of memoriesAt(doc, site)) {
    const known = own(memory.handled, visit.status);
    if (known?.visit !== visit.id) continue;
    const people = known.people.filter(({ person }) => person !== withdrawer);
    const latest = people.length > 0 ? { ...known, people } : { visit: 0, people: known.earlier ?? [] };
    memory.handled = { ...memory.handled, [visit.status]: latest };
  }
}
