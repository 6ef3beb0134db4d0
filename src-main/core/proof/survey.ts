import { fieldsReadBy } from '../directory/rules.ts';
import { editableAt, requiredAt } from '../fields/validate.ts';
import { expressionsIn, rulesIn } from '../flow/checks/references.ts';
import { callOf, type Flow, hasActingDeadline } from '../flow/flow.ts';
import { listOf } from '../names.ts';
import { type Cluster, clustersOf } from './clusters.ts';
import { type Edge, edgesIn, sharingSender } from './edges.ts';
import { remember } from './memo.ts';
import type { ValueChoices } from './values.ts';

/** What the search works out once about a flow, from its drawing alone. */
export class Survey {
  readonly flow: Flow;
  readonly clusters: Map<string, Cluster>;
  readonly edges: Edge[];
  /** The `wf.` names that its expressions read. */
  readonly facts: Set<string>;
  /** The values found worth trying, by the question that was asked. */
  readonly values = new Map<string, ValueChoices>();
  readonly #reads: Map<string, Set<string>>;
  readonly #live = new Map<string, string[]>();
  readonly #editable = new Map<string, string[]>();
  readonly #orders = new Map<string, BranchOrder>();

  constructor(flow: Flow) {
    this.flow = flow;
    this.clusters = clustersOf(flow);
    this.edges = edgesIn(flow);
    const reads = [
      ...[...expressionsIn(flow)].map(
        ([element, source, table]) => [element, [...flow.expression(source, table).reads]] as const,
      ),
      ...rulesIn(flow).map(([element, rules]) => [element, fieldsReadBy(rules)] as const),
    ];
    this.facts = new Set(reads.flatMap(([, names]) => names.filter((name) => name.startsWith('wf.'))));
    this.#reads = new Map(flow.file.statuses.map(({ key }) => [key, new Set()]));
    for (const [{ status, disposal }, names] of reads) {
      // A status's own rules are read as it is entered, before anyone there can edit.
      const places =
        disposal === undefined
          ? listOf(status).flatMap((key) => [key, ...flow.disposalsTo(key).map(({ from }) => from)])
          : listOf(flow.disposal(disposal)?.from);
      for (const place of places)
        for (const key of names.flatMap((name) => this.#steering(name))) this.#reads.get(place)?.add(key);
    }
  }

  #steering(key: string): string[] {
    const cluster = this.clusters.get(key);
    return cluster?.steers ? cluster.keys.filter((member) => !this.flow.definitions.get(member)?.formula) : [];
  }

  /** The fields that a holder or an extension can write at a status. */
  writableAt(status: string): string[] {
    return remember(this.#editable, status, () => {
      const settings = this.flow.settings(status);
      return settings.kind === 'auto' ? (callOf(settings)?.receive ?? []) : editableAt(this.flow, settings);
    });
  }

  /** An extension is taken to answer with all that it may set. */
  filledAt(status: string): string[] {
    const settings = this.flow.settings(status);
    return settings.kind === 'auto' ? this.writableAt(status) : requiredAt(this.flow, settings);
  }

  /** The fields whose present values routing may yet read, from a status on, before anyone can write them again. */
  liveAt(status: string): string[] {
    return remember(this.#live, status, () =>
      [...this.clusters.keys()].filter((key) => {
        const keeps = (at: string) => !this.writableAt(at).includes(key) || hasActingDeadline(this.flow.settings(at));
        const carried = (at: string) => this.flow.settings(at).kind === 'handoff';
        return [...this.flow.onwardFrom([status], keeps)].some((at) => this.#reads.get(at)?.has(key) || carried(at));
      }),
    );
  }

  /** How many orders of a split's branches can end differently. */
  orderOf(split: string): BranchOrder {
    return remember(this.#orders, split, () => {
      const { flow } = this;
      const inside = flow.insideOf(split);
      const join = flow.joinOf(split);
      const branches = flow.targetsOf(split).map((first) => [...flow.onwardFrom([first], (key) => inside.has(key))]);
      const setAt = (key: string) =>
        [flow.settings(key), ...flow.disposalsFrom(key)].flatMap(({ set = {} }) => Object.keys(set));
      const written = branches.map(
        (statuses) => new Set(statuses.flatMap((key) => [...this.writableAt(key), ...setAt(key)])),
      );
      const read = branches.map((statuses) => new Set(statuses.flatMap((key) => [...(this.#reads.get(key) ?? [])])));
      if (
        written.some((keys, writer) => read.some((others, reader) => reader !== writer && !keys.isDisjointFrom(others)))
      )
        return 'interleaved';
      const after = sharingSender(flow, join.key);
      const lastSenderMatters =
        this.facts.has('wf.sender') ||
        this.edges.some(({ via, asks }) => via && after.has(via.from) && asks.sender.length > 0);
      const lastWriterMatters = branches.some((statuses) =>
        statuses.flatMap(setAt).some((key) => this.clusters.get(key)?.steers),
      );
      return (join.wait ?? 'all') !== 'all' || lastSenderMatters || lastWriterMatters ? 'any' : 'fixed';
    });
  }
}

/** `fixed`: one order shows all. `any`: each branch runs to its join, in every order. `interleaved`: step by step. */
export type BranchOrder = 'fixed' | 'any' | 'interleaved';
