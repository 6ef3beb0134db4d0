import { compileExpression, type Expression } from '../feel/compile.ts';
import { type DerivationOrder, derivationOrder } from '../fields/order.ts';
import type { Field } from '../fields/schema.ts';
import { reachableFrom } from '../graph.ts';
import {
  type Disposal,
  type FlowFile,
  kindOf,
  nameOf,
  type Rules,
  type Status,
  type StatusKind,
  type StatusOf,
} from './schema.ts';

export type AnyStatus = Partial<UnionToIntersection<Settings<Status>>> & { key: string; kind?: StatusKind };
type Settings<One> = One extends unknown ? Omit<One, 'kind' | 'wait'> : never;
type UnionToIntersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** A flow file indexed for the rules. It can be built from any file; only one that passed its checks may be run. */
export class Flow {
  readonly file: FlowFile;
  readonly key: string;
  readonly version: number;
  readonly name: string;
  readonly fields: readonly Field[];
  readonly definitions: ReadonlyMap<string, Field>;
  /** The statuses that some `handledBy` names. */
  readonly remembered: ReadonlySet<string | undefined>;
  readonly subflows: readonly string[];
  /** Whether any status hides a field. */
  readonly hides: boolean;
  readonly #statuses: Map<string, Status>;
  readonly #disposals: Map<string, Disposal>;
  readonly #from: Map<string, Disposal[]>;
  readonly #to: Map<string, Disposal[]>;
  readonly #insides = new Map<string, Set<string>>();
  readonly #expressions = new Map<string, Expression>();
  #derivation?: DerivationOrder;

  constructor(file: FlowFile, version: number) {
    this.file = file;
    this.key = file.key;
    this.version = version;
    this.name = nameOf(file);
    this.fields = file.fields ?? [];
    this.definitions = new Map(this.fields.map((field) => [field.key, field]));
    this.remembered = new Set(file.disposals.map(({ handledBy }) => handledBy));
    this.subflows = file.statuses.flatMap((status) => (status.kind === 'subflow' ? [status.flow] : []));
    this.hides = file.statuses.some((status) => 'hide' in status || 'files' in status);
    this.#statuses = new Map(file.statuses.map((status) => [status.key, status]));
    this.#disposals = new Map(file.disposals.map((disposal) => [disposal.key, disposal]));
    this.#from = Map.groupBy(file.disposals, ({ from }) => from);
    this.#to = Map.groupBy(file.disposals, ({ to }) => to);
  }

  get start(): StatusOf<'start'> {
    const start = this.file.statuses.find((status) => status.kind === 'start');
    if (!start) throw new Error(`The flow "${this.key}" has no start status`);
    return start;
  }

  get derivation(): DerivationOrder {
    this.#derivation ??= derivationOrder(this);
    return this.#derivation;
  }

  status(key: string): Status | undefined {
    return this.#statuses.get(key);
  }

  /** A status known to exist, with the settings of every kind as optional. */
  settings(key: string): AnyStatus {
    const status = this.#statuses.get(key);
    if (!status) throw new Error(`The flow "${this.key}" has no status "${key}"`);
    return status;
  }

  /** A status known to be of this kind. */
  statusOf<Kind extends StatusKind>(kind: Kind, key: string): StatusOf<Kind> {
    const status = this.settings(key);
    if (kindOf(status) !== kind) throw new Error(`"${key}" in the flow "${this.key}" is no ${kind} status`);
    return status as StatusOf<Kind>;
  }

  nameOf(status: string): string {
    return nameOf(this.#statuses.get(status) ?? { key: status });
  }

  labelOf(field: string): string {
    return nameOf(this.definitions.get(field) ?? { key: field });
  }

  disposal(key: string): Disposal | undefined {
    return this.#disposals.get(key);
  }

  disposalsFrom(status: string): readonly Disposal[] {
    return this.#from.get(status) ?? [];
  }

  targetsOf(status: string): string[] {
    return this.disposalsFrom(status).map(({ to }) => to);
  }

  disposalsTo(status: string): readonly Disposal[] {
    return this.#to.get(status) ?? [];
  }

  /** These statuses and all that follow them. A status that `admits` turns down is left out, and so not followed. */
  onwardFrom(starts: readonly string[], admits: (status: string) => boolean = () => true): Set<string> {
    return reachableFrom(starts.filter(admits), (key) => this.targetsOf(key).filter(admits));
  }

  joinOf(split: string): StatusOf<'join'> {
    return this.statusOf('join', this.statusOf('split', split).join);
  }

  /** The statuses on a path from the split to its join that passes through neither again. */
  insideOf(split: string): ReadonlySet<string> {
    let inside = this.#insides.get(split);
    if (!inside) {
      const { join } = this.statusOf('split', split);
      const between = (key: string) => key !== split && key !== join;
      const before = (key: string) =>
        this.disposalsTo(key)
          .map(({ from }) => from)
          .filter(between);
      inside = this.onwardFrom(this.targetsOf(split), between).intersection(reachableFrom(before(join), before));
      this.#insides.set(split, inside);
    }
    return inside;
  }

  /** The splits that a status is inside, outermost first. */
  splitsAround(status: string): string[] {
    return this.file.statuses
      .filter(({ kind, key }) => kind === 'split' && this.insideOf(key).has(status))
      .map(({ key }) => key)
      .sort((a, b) => this.insideOf(b).size - this.insideOf(a).size);
  }

  /** With `table`, the expression belongs to one of its columns. */
  expression(source: string, table?: Field): Expression {
    const cacheKey = `${table?.key ?? ''} ${source}`;
    let expression = this.#expressions.get(cacheKey);
    if (!expression) {
      expression = compileExpression(source, { fields: this.definitions, columns: table?.columns });
      this.#expressions.set(cacheKey, expression);
    }
    return expression;
  }
}

/** The flow that a status starts, with how fields are carried over to it. */
export function startedBy(status: Status): { flow: string; map?: Record<string, string> } | undefined {
  if (status.kind === 'subflow' || status.kind === 'handoff') return status;
  return status.kind === 'end' ? status.distribute?.open : undefined;
}

export function callOf({ call }: AnyStatus): { name: string; send?: string[]; receive?: string[] } | undefined {
  return typeof call === 'string' ? { name: call } : call;
}

/** Whom a status's deadline transfers it to, if that is what it does. */
export function transferOf({ deadline }: AnyStatus): Rules | undefined {
  return typeof deadline?.then === 'object' && 'transfer' in deadline.then ? deadline.then.transfer : undefined;
}

/** Its deadline decides or transfers the visit, where others only remind. */
export const hasActingDeadline = ({ deadline }: AnyStatus): boolean => typeof deadline?.then === 'object';

/** How a kind of attachment is named among hidden fields. No field can have such a key. */
export const kindKey = (kind: string | undefined): string => `file:${kind ?? ''}`;

/** The fields and the kinds of attachment that a status keeps from its handlers. */
export const hiddenAt = ({ hide = [], files }: AnyStatus): string[] => [...hide, ...(files?.hide ?? []).map(kindKey)];
