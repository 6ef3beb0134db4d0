import type { MailKind } from '../decision.ts';
import { holdsUnits, poolOf, unitsOf } from '../directory/rules.ts';
import type { Unit } from '../directory/schema.ts';
import { complete } from '../family/ending.ts';
import { openDraft, openRelative } from '../family/open.ts';
import type { Rule, Rules, StatusOf } from '../flow/schema.ts';
import type { Instance } from '../instance.ts';
import { listOf, own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import { eligibleIn } from '../routing/candidates.ts';
import type { Entry } from '../routing/route.ts';
import { mailFiles } from '../turn/mail.ts';
import { ruleContextOf } from '../turn/scope.ts';

export function enterEnd(entry: Entry, status: StatusOf<'end'>): void {
  if (status.filing) entry.doc.instance.filing = filingOf(entry, status.filing);
  complete(entry.doc, status.outcome ?? 'done', status.archive ?? true);
  if (status.distribute) distribute(entry, status, status.distribute);
}

function filingOf(
  { doc, site, route }: Entry,
  { department, class: fileClass }: NonNullable<StatusOf<'end'>['filing']>,
): Instance['filing'] {
  const context = ruleContextOf(doc, site, route.sender, undefined);
  const named = typeof fileClass === 'object' ? own(context.fields, fileClass.field) : fileClass;
  return {
    department: department && unitsOf(department, context)[0]?.id,
    class: typeof named === 'string' ? named : undefined,
  };
}

interface Addressee {
  person: string;
  unit?: Unit;
}

/** Mails the final version. Whoever is named under both 主送 and 抄送 gets it once, as 主送. */
function distribute(
  entry: Entry,
  { key, hide }: StatusOf<'end'>,
  { main, copy, open }: NonNullable<StatusOf<'end'>['distribute']>,
): void {
  const { doc, site, move } = entry;
  const served = new Set<string | Unit>();
  for (const [kind, rules] of [
    ['main', main],
    ['copy', copy],
  ] satisfies [MailKind, Rules | undefined][]) {
    for (const { person, unit } of addresseesOf(entry, rules)) {
      if (served.has(unit ?? person)) continue;
      served.add(unit ?? person);
      const mail = doc.post(person, kind, { hide, unit: unit?.id });
      if (!unit || !open) continue;
      const { directory } = doc.world;
      const post = directory.person(person)?.posts.find((held) => directory.isWithin(held, unit))?.unit;
      const received = openRelative(doc, site, {
        kind: 'received',
        status: key,
        starter: { person, post },
        mail: mail.id,
      });
      openDraft(received);
      mail.opened = received.instance.id;
      move.instances = [...(move.instances ?? []), mail.opened];
    }
  }
  if (served.size > 0) mailFiles(doc, '主抄送');
}

/** A rule that names units, by a field of them or by `clerkOf` alone, addresses each unit, through its clerk. */
function addresseesOf({ doc, site, route }: Entry, rules: Rules | undefined): Addressee[] {
  const context = ruleContextOf(doc, site, route.sender, rules);
  const unitsNamedBy = ({ field, clerkOf, ...narrowing }: Rule) => {
    if (Object.keys(narrowing).length > 0 || (field && clerkOf)) return undefined;
    return field && holdsUnits(field, context) ? unitsOf({ field }, context) : clerkOf && unitsOf(clerkOf, context);
  };
  return listOf(rules).flatMap((rule): Addressee[] => {
    const units = unitsNamedBy(rule);
    if (!units) return eligibleIn(doc, poolOf(rule, context)).all();
    return units.map((unit) => {
      const person = [unit.clerk, unit.head].find((id) => id !== undefined && doc.canReceive(id));
      return { person: person ?? refuse('no-clerk', unit.name), unit };
    });
  });
}
