import type { WorkItem } from '../decision.ts';
import { hiddenAt } from '../flow/flow.ts';
import type { Instance } from '../instance.ts';
import { own } from '../names.ts';
import type { Doc } from './doc.ts';

/** Whoever gets, or acts at, a status that hides fields is kept from them afterwards too. */
export function conceal({ instance, flow, entry }: Doc, opened: readonly WorkItem[]): void {
  if (!flow.hides) return;
  const { status, actor, onBehalfOf } = entry;
  const proxy = onBehalfOf && status !== undefined && actor !== undefined ? [{ status, person: actor }] : [];
  for (const [at, holders] of Map.groupBy([...opened, ...proxy], (holder) => holder.status)) {
    for (const field of hiddenAt(flow.settings(at))) {
      const people = new Set([...(own(instance.concealed, field) ?? []), ...holders.map(({ person }) => person)]);
      instance.concealed = { ...instance.concealed, [field]: [...people] };
    }
  }
}

export function concealedFrom({ concealed = {} }: Instance, person: string | undefined): string[] {
  return person === undefined ? [] : Object.keys(concealed).filter((field) => concealed[field]?.includes(person));
}
