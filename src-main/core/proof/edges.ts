import { expressionsIn } from '../flow/checks/references.ts';
import { type Flow, hasActingDeadline, transferOf } from '../flow/flow.ts';
import { type Disposal, kindOf, type Rule } from '../flow/schema.ts';
import { listOf } from '../names.ts';

export type Party = 'starter' | 'sender';

/** A way of giving the document to people, and what it asks about the two people whom it can be relative to. */
export interface Edge {
  id: string;
  flow: Flow;
  status: string;
  via?: Disposal;
  rules: Rule[];
  fallback: Rule[];
  /** `id`, `manager`, `company`, `department`, `room`, `role` or `group`. */
  asks: Record<Party, string[]>;
}

export function edgeOf(flow: Flow, status: string, via?: Disposal, transfer?: readonly Rule[]): Edge {
  const { handlers, nobody, kind } = flow.settings(status);
  const own = kind === 'start' ? [{ starter: true as const }] : listOf(handlers);
  const rules = [...(transfer ?? (via?.handledBy === undefined ? own : []))];
  const fallback = typeof nobody === 'object' && !transfer ? [...listOf(nobody)] : [];
  const asked = (party: Party) => [...new Set([...rules, ...fallback].flatMap((rule) => askedBy(rule, party)))];
  const asks = {
    starter: asked('starter'),
    sender: [...asked('sender'), ...(kind === 'start' ? [] : (via?.limits ?? []))],
  };
  return {
    id: `${flow.key} ${status} ${via?.key} ${transfer !== undefined}`,
    flow,
    status,
    via,
    rules,
    fallback,
    asks,
  };
}

export function askedBy(rule: Rule, party: Party): string[] {
  const units = [rule.within, rule.headOf, rule.leaderOf, rule.clerkOf];
  return [
    ...(rule.starter && party === 'starter' ? ['id'] : []),
    ...(rule.managerOf === party ? ['manager'] : []),
    ...units.flatMap((unit) =>
      typeof unit === 'string' && unit.startsWith(party) ? [unit.slice(party.length + 1)] : [],
    ),
    ...withoutStarter([rule]).flatMap(({ except }) => listOf(except).flatMap((inner) => askedBy(inner, party))),
  ];
}

/** Leaving the starter out matters only where it leaves nobody, so it does not make a rule differ for every starter. */
export function withoutStarter(rules: readonly Rule[]): Rule[] {
  return rules.map((rule) => {
    const others = listOf(rule.except).filter((inner) => !(inner.starter && Object.keys(inner).length === 1));
    return { ...rule, except: others.length > 0 ? others : undefined };
  });
}

/** Whether it can find nobody for a sender only because their one candidate is the starter. */
export const hingesOnBoth = ({ asks, rules, fallback }: Edge): boolean =>
  asks.sender.length > 0 && [...rules, ...fallback].some(({ except }) => listOf(except).some(({ starter }) => starter));

const isStaffed = (flow: Flow, key: string) => ['start', 'task', 'subflow'].includes(kindOf(flow.settings(key)));

/** Every edge of a flow, with those by which its deadlines transfer. */
export function edgesIn(flow: Flow): Edge[] {
  const entries = flow.file.disposals.filter(({ to }) => isStaffed(flow, to)).map((via) => edgeOf(flow, via.to, via));
  const transfers = flow.file.statuses.flatMap(({ key }) => {
    const transfer = transferOf(flow.settings(key));
    return transfer ? [edgeOf(flow, key, undefined, listOf(transfer))] : [];
  });
  return [...entries, ...transfers];
}

/** The statuses that can be left with the same sender as this one: itself, and those after it where nobody sends. */
export function sharingSender(flow: Flow, status: string): Set<string> {
  const passesOn = (key: string) => {
    const settings = flow.settings(key);
    const held = ['start', 'task'].includes(kindOf(settings));
    return !held || settings.nobody === 'skip' || settings.skipRepeat === true || hasActingDeadline(settings);
  };
  return flow.onwardFrom([status], (key) => key === status || passesOn(key));
}

/** The texts in the expressions that read `wf.starter` or `wf.sender`; undefined where none does. */
export function textsComparedWith(flow: Flow, party: Party): Set<string> | undefined {
  const readers = [...expressionsIn(flow)]
    .map(([, source, table]) => flow.expression(source, table))
    .filter(({ reads }) => reads.has(`wf.${party}`));
  return readers.length > 0 ? new Set(readers.flatMap(({ strings }) => [...strings])) : undefined;
}
