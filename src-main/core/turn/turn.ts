import type { AnyCommand } from '../command.ts';
import type { Effect, Family, GivenNumber, World } from '../decision.ts';
import type { Pool } from '../directory/rules.ts';
import type { Flow } from '../flow/flow.ts';
import type { Disposal } from '../flow/schema.ts';
import type { Acting, Instance, InstanceState } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import type { LogEntry } from '../step.ts';
import { copyBranch, type Site } from '../tree/walk.ts';
import type { NextStatus } from '../view/types.ts';
import { Doc } from './doc.ts';

/** Ways to try a command out. The result of a rehearsal is never stored. */
export interface Rehearsal {
  /** A send decides its visit, whoever else has still to send. */
  decisive?: boolean;
  /** What only the person can supply may be missing: required fields, an opinion, the choice of a lead. */
  incomplete?: boolean;
}

/**
 * Lets a search watch a command being decided, and throw where it wants to try several ways. Under a probe the form is
 * taken as filled in, since the search supplies a value only once routing reads it.
 */
export interface Probe {
  reading(doc: Doc, keys: Iterable<string>, source?: string): void;
  written(doc: Doc, key: string): void;
  /** The document is about to go to all of a status's candidates, for want of a choice. */
  unchosen(offer: Unchosen): void;
}

export interface Unchosen {
  doc: Doc;
  site: Site;
  status: string;
  via?: Disposal;
  sender: Acting;
  pool: Pool;
  each: boolean;
}

/** One command being decided, with working copies of the instances that it has touched. */
export class Turn {
  readonly family: Family;
  readonly world: World;
  readonly command: AnyCommand;
  readonly rehearsal?: Rehearsal;
  readonly docs: Doc[] = [];
  readonly effects: Effect[] = [];
  readonly numbers: GivenNumber[] = [];
  /** The children that it cancelled, with the states that they had. */
  readonly dropped: [string, InstanceState][] = [];
  /** Only filled in a rehearsal. */
  readonly reached: NextStatus[] = [];
  probe?: Probe;
  moves = 0;
  readonly #byId = new Map<string, Doc>();

  constructor(family: Family, world: World, command: AnyCommand, rehearsal?: Rehearsal) {
    this.family = family;
    this.world = rehearsal ? { ...world, newInstanceId: () => `rehearsal-${this.docs.length}` } : world;
    this.command = command;
    this.rehearsal = rehearsal;
  }

  flow(key: string, version?: number): Flow {
    return this.world.flow(key, version) ?? refuse('unknown-flow', key);
  }

  /** An instance as it stands in this turn, for reading. */
  peek(id: string): Instance {
    return this.#byId.get(id)?.instance ?? this.family.instance(id) ?? refuse('unknown-instance', id);
  }

  /** An instance to change. It gets one step, logged under the action that it was first opened with. */
  edit(id: string, action: LogEntry['action']): Doc {
    const open = this.#byId.get(id);
    if (open) return open;
    const before = this.peek(id);
    return this.#add(new Doc(this, before, { ...before, root: copyBranch(before.root) }, action));
  }

  create(instance: Instance, action: LogEntry['action']): Doc {
    return this.#add(new Doc(this, undefined, instance, action));
  }

  #add(doc: Doc): Doc {
    this.docs.push(doc);
    this.#byId.set(doc.instance.id, doc);
    return doc;
  }
}
