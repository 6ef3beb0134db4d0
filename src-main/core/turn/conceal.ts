import type { WorkItem } from '../decision.ts';
import { hiddenAt } from '../flow/flow.ts';
import type { Instance } from '../instance.ts';
import { own } from '../names.ts';
import type { Doc } from './doc.ts';

/** Whoever gets, or acts at, a status that hides fields is kept from them afterwards too. */
export function conceal({ instance, flow, entry }: Doc, opened: readonly WorkItem[]): void {
  if (!flow.hides) return;
  const { status, actor, action, onBehalfOf } = entry;
  // Neither a proxy nor a starter who sends at once has had a work item of their own.
  const hadNoItem = onBehalfOf !== undefined || action === 'start';
  const acted = hadNoItem && status !== undefined && actor !== undefined ? [{ status, person: actor }] : [];
  for (const [at, holders] of Map.groupBy([...opened, ...acted], (holder) => holder.status)) {
    keepFrom(
      instance,
      holders.map(({ person }) => person),
      hiddenAt(flow.settings(at)),
    );
  }
}

export function keepFrom(instance: Instance, people: readonly string[], fields: readonly string[]): void {
  for (const field of people.length > 0 ? fields : []) {
    const all = new Set([...(own(instance.concealed, field) ?? []), ...people]);
    instance.concealed = { ...instance.concealed, [field]: [...all] };
  }
}

export function concealedFrom({ concealed = {} }: Instance, person: string | undefined): string[] {
  return person === undefined ? [] : Object.keys(concealed).filter((field) => concealed[field]?.includes(person));
}

/** A start status shows everything, except what a child or successor was already keeping from its starter or actor. */
export function inheritedAt({ flow, instance }: Doc, status: string, actor: string): string[] {
  if (!instance.origin || flow.settings(status).kind !== 'start') return [];
  return [actor, instance.starter.person].flatMap((person) => concealedFrom(instance, person));
}
