import type { Command, SystemCommand } from '../command.ts';
import type { Fields } from '../fields/schema.ts';
import type { Instance, Visit } from '../instance.ts';
import { copyBranch, findVisit } from '../tree/walk.ts';

/** A field that someone could have typed anything into. It gets its value when routing first reads it. */
export interface OpenField {
  /** The acts at which it could be typed. */
  acts: readonly Act[];
}

/** One command on the way to a state. Its fields are supplied afterwards. */
export interface Act {
  command: Omit<Command, 'id'> | Omit<SystemCommand, 'id'>;
  /** Where the document was. */
  status?: string;
  /** When it is sent, if that is later than the start. */
  at?: number;
}

/** Something that an act turns out to have said. */
interface Amendment {
  act: Act;
  fields?: Fields;
  to?: Record<string, string[]>;
}

export interface Member {
  instance: Instance;
  open: ReadonlyMap<string, OpenField>;
  /** The fields that some status has required so far. Nobody is taken to clear them again. */
  filled: ReadonlySet<string>;
  /** The acts that left each waiting call's choice of people open. */
  callers?: Readonly<Record<number, Act>>;
}

/** A family at one moment, with the way that the search came to it. */
export interface State {
  members: ReadonlyMap<string, Member>;
  /** The instance being followed, with the children that it awaits. The others go their own ways, as states of their own. */
  focus: string;
  /** The starter has done everything so far, and might do the rest. */
  alone: boolean;
  from?: State;
  acts: readonly Act[];
  amendments: readonly Amendment[];
  /** `FLOW DISPOSAL`, for those that its acts took. */
  taken: readonly string[];
}

export function pathTo(state: State): State[] {
  const path: State[] = [];
  for (let at: State | undefined = state; at; at = at.from) path.push(at);
  return path.reverse();
}

export function memberOf({ members }: Pick<State, 'members'>, id: string): Member {
  const member = members.get(id);
  if (!member) throw new Error(`The search has lost the instance ${id}`);
  return member;
}

export const withMember = (state: State, member: Member): State => ({
  ...state,
  members: new Map(state.members).set(member.instance.id, member),
});

export function withVisitChanged(state: State, id: string, visit: number, change: (copy: Visit) => void): State {
  const member = memberOf(state, id);
  const instance = { ...member.instance, root: copyBranch(member.instance.root) };
  const found = findVisit(instance, visit);
  if (found) change(found.visit);
  return withMember(state, { ...member, instance });
}
