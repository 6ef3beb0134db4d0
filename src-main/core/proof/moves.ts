import type { AnyCommand } from '../command.ts';
import { conclude } from '../decide.ts';
import type { Applied, Family } from '../decision.ts';
import { fieldsReadBy } from '../directory/rules.ts';
import { deriveFields } from '../fields/derive.ts';
import type { Acting } from '../instance.ts';
import type { Refusal } from '../refusals/refusal.ts';
import { factsOf, pick } from '../turn/scope.ts';
import { type Probe, Turn, type Unchosen } from '../turn/turn.ts';
import type { Cluster } from './clusters.ts';
import { edgeOf } from './edges.ts';
import { oneOfEach, remember } from './memo.ts';
import { type Leaf, relationsOf } from './position.ts';
import type { Stage } from './stage.ts';
import { type Act, type Member, memberOf, type OpenField, type State, withMember, withVisitChanged } from './state.ts';

/** One way that a move from a leaf can go. */
export interface Outcome {
  /** After the move; or, if it was refused, with the refused act last. */
  state: State;
  refusal?: Refusal;
  /** Where the document was when it was refused, and the expression that was read last. */
  stoppedAt?: { flow: string; status: string; passed: string[]; source?: string };
  /** Votes whose sender could choose the voters. */
  chosenVotes: { flow: string; status: string }[];
}

/** Thrown when routing reads a value that was typed before this move, and has yet to be settled. */
export class Unsettled {
  readonly id: string;
  readonly cluster: Cluster;

  constructor(id: string, cluster: Cluster) {
    this.id = id;
    this.cluster = cluster;
  }
}

class Unaddressed {
  readonly offer: Unchosen;

  constructor(offer: Unchosen) {
    this.offer = offer;
  }
}

/** Tries moves with the real rules, every way that values and choices of people can make them go. */
export class Mover {
  readonly #stage: Stage;
  readonly #recipients = new Map<string, Acting[][]>();

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** The ways that the open fields of a cluster can have been typed. `except` stay open. */
  settle(state: State, { id, cluster }: Unsettled, except: readonly string[] = []): State[] {
    const member = memberOf(state, id);
    const { instance, open, filled } = member;
    const { flow } = this.#stage.survey(instance.flow);
    const free = cluster.keys.filter((key) => open.has(key) || except.includes(key));
    const settled = free.filter((key) => !except.includes(key));
    const choices = this.#stage.valuesFor(
      instance,
      cluster,
      free,
      free.filter((key) => filled.has(key)),
    );
    return oneOfEach(
      choices.map((choice) => pick(choice, settled)),
      JSON.stringify,
    ).map((values) => {
      const { fields } = deriveFields(
        flow,
        { ...instance.fields, ...values },
        factsOf({ instance, world: this.#stage.world }),
      );
      const amendments = settled.flatMap(
        (key) => open.get(key)?.acts.map((act) => ({ act, fields: pick(values, [key]) })) ?? [],
      );
      const next = withMember(state, { ...member, instance: { ...instance, fields }, open: without(open, settled) });
      return { ...next, amendments: [...state.amendments, ...amendments] };
    });
  }

  /** Each way that an act can go. `state` is the one being built: its `from` is where the move began. */
  outcomes(state: State, act: Act, leaf: Leaf | undefined): Outcome[] {
    const writable = leaf && act.command.action !== 'deadline' ? this.#writableAt(state, leaf) : [];
    const ready = leaf && writable.length > 0 ? this.#opened(state, leaf, act, writable) : state;
    return this.#attempt({ ...ready, acts: [...ready.acts, act] }, act, leaf, writable, {}, []);
  }

  #writableAt(state: State, { id, visit }: Leaf): string[] {
    return this.#stage.survey(memberOf(state, id).instance.flow).writableAt(visit.status);
  }

  #opened(state: State, { id, visit }: Leaf, act: Act, writable: readonly string[]): State {
    const member = memberOf(state, id);
    const open = new Map(member.open);
    for (const key of writable) open.set(key, { acts: [...(open.get(key)?.acts ?? []), act] });
    const filled = new Set([...member.filled, ...this.#stage.survey(member.instance.flow).filledAt(visit.status)]);
    return withMember(state, { ...member, open, filled });
  }

  #attempt(
    state: State,
    act: Act,
    leaf: Leaf | undefined,
    writable: readonly string[],
    to: Record<string, string[]>,
    chosenVotes: Outcome['chosenVotes'],
  ): Outcome[] {
    try {
      return [{ ...this.#play(state, act, leaf, to), chosenVotes }];
    } catch (fork) {
      if (fork instanceof Unsettled) {
        const { open } = memberOf(state, fork.id);
        const typedEarlier =
          fork.id !== leaf?.id || fork.cluster.keys.some((key) => open.has(key) && !writable.includes(key));
        if (typedEarlier) throw fork;
        return this.settle(state, fork).flatMap((settled) =>
          this.#attempt(settled, act, leaf, writable, to, chosenVotes),
        );
      }
      if (!(fork instanceof Unaddressed)) throw fork;
      const { doc, status, pool } = fork.offer;
      const choices = this.#choicesFor(fork.offer, state.alone);
      const isChosenVote =
        doc.flow.settings(status).mode === 'vote' && pool.some((person) => person !== choices[0]?.[0]?.person);
      const votes = isChosenVote ? [...chosenVotes, { flow: doc.flow.key, status }] : chosenVotes;
      return choices.flatMap((people) =>
        this.#attempt(state, act, leaf, writable, { ...to, [status]: people.map(({ person }) => person) }, votes),
      );
    }
  }

  /** One recipient of each class; and several at once where the flow counts its branches or children. */
  #choicesFor({ doc, status, via, sender, pool, each }: Unchosen, alone: boolean): Acting[][] {
    const stage = this.#stage;
    const { flow, instance } = doc;
    const survey = stage.survey(flow.key);
    const { asks, rules, fallback } = edgeOf(flow, status, via);
    const relative =
      relationsOf(stage, survey, instance, status, sender) !== 0 ||
      [...rules, ...fallback].some(({ except }) => except);
    const known = [
      stage.roster.anchorOf(relative ? ['id'] : asks.starter, instance.starter),
      stage.roster.anchorOf(asks.sender, sender),
      pick(instance.fields, fieldsReadBy([...rules, ...fallback])),
      via?.handledBy !== undefined && pool.all(),
    ];
    const choices = remember(this.#recipients, JSON.stringify([flow.key, status, via?.key, known]), () => {
      const classOf = (person: Acting) =>
        JSON.stringify([
          stage.people.recipientClass(flow, status, person),
          relationsOf(stage, survey, instance, status, person),
        ]);
      const counts =
        flow.settings(status).kind === 'subflow'
          ? survey.facts.has('wf.outcomes')
          : each && (survey.facts.has('wf.total') || survey.facts.has('wf.arrived'));
      const groups = counts ? [2, 3].map((size) => pool.all().slice(0, size)) : [];
      return [
        ...oneOfEach(pool.all(), classOf).map((one) => [one]),
        ...oneOfEach(groups, ({ length }) => length).filter(({ length }) => length > 1),
      ];
    });
    const starter = alone ? pool.find(instance.starter.person) : undefined;
    return starter ? [...choices, [starter]] : choices;
  }

  #play(before: State, act: Act, leaf: Leaf | undefined, to: Record<string, string[]>): Omit<Outcome, 'chosenVotes'> {
    const stage = this.#stage;
    const { action } = act.command;
    const addressed = Object.keys(to).length > 0;
    const caller = leaf && action === 'answer' ? memberOf(before, leaf.id).callers?.[leaf.visit.id] : undefined;
    const chooser = action === 'send' ? act : caller;
    let state = addressed && chooser ? { ...before, amendments: [...before.amendments, { act: chooser, to }] } : before;
    if (addressed && caller && leaf) state = withChoice(state, leaf, to);

    const written = new Set<string>();
    let source: string | undefined;
    const probe: Probe = {
      written: ({ instance }, key) => written.add(`${instance.id} ${key}`),
      reading({ instance, flow, before: existed }, keys, read) {
        source = read ?? source;
        // A successor's fields are still its predecessor's, until the move that opens it is over.
        const id = existed ? instance.id : instance.origin?.kind === 'successor' ? instance.origin.instance : undefined;
        const member = id === undefined ? undefined : state.members.get(id);
        for (const key of member ? keys : []) {
          const cluster = stage.survey(flow.key).clusters.get(key);
          const isOpen = (one: string) => member?.open.has(one) && !written.has(`${id} ${one}`);
          if (id !== undefined && cluster?.steers && cluster.keys.some(isOpen)) throw new Unsettled(id, cluster);
        }
      },
      unchosen(offer) {
        if (chooser && !offer.doc.flow.settings(offer.status).forbid?.includes('choose')) throw new Unaddressed(offer);
      },
    };
    let opened = state.members.size;
    const world = { ...stage.world, now: act.at ?? stage.world.now, newInstanceId: () => `i${++opened}` };
    const turn = new Turn(familyOf(state), world, {
      id: 'search',
      ...act.command,
      ...(addressed && !caller && { to }),
    } as AnyCommand);
    turn.probe = probe;
    const decision = conclude(turn);
    if (!decision.refusal) return { state: advanced(state, decision, act, written) };

    const last = turn.docs.findLast(({ entry }) => entry.moves && entry.action !== 'open') ?? turn.docs[0];
    const stopped =
      turn.docs.findLast(({ instance }) => instance.origin?.kind === 'successor' && !state.members.has(instance.id)) ??
      last;
    const moves = stopped?.entry.moves ?? [];
    const stoppedAt = stopped && {
      flow: stopped.flow.key,
      status: moves.at(-1)?.status ?? act.status ?? '',
      passed: moves.map(({ status }) => status),
      source,
    };
    return { state, refusal: decision.refusal, stoppedAt };
  }
}

function without(open: ReadonlyMap<string, OpenField>, keys: readonly string[]): ReadonlyMap<string, OpenField> {
  return keys.length === 0 ? open : new Map([...open].filter(([key]) => !keys.includes(key)));
}

/** A choice for the status after a call was made with the send before it. */
function withChoice(state: State, { id, visit }: Leaf, to: Record<string, string[]>): State {
  return withVisitChanged(state, id, visit.id, (call) => {
    if (call.kind === 'call') call.choice = { to: { ...(call.choice.to as typeof to | undefined), ...to } };
  });
}

/** Going forward reads no history and no mail. */
function familyOf({ members }: State): Family {
  return {
    instance: (id) => members.get(id)?.instance,
    step: (id) => {
      throw new Error(`The search keeps no steps of ${id}`);
    },
    participant: () => undefined,
    participants: () => [],
    unreadMail: () => [],
  };
}

function advanced(state: State, { changes, effects }: Applied, act: Act, written: ReadonlySet<string>): State {
  const members = new Map(state.members);
  const taken = [...state.taken];
  for (const { after, step } of changes) {
    const { id, origin } = after;
    const inherited = origin?.kind === 'successor' ? state.members.get(origin.instance) : undefined;
    const known: Omit<Member, 'instance'> = members.get(id) ?? inherited ?? { open: new Map(), filled: new Set() };
    const overwritten = [...known.open.keys()].filter((key) => written.has(`${id} ${key}`));
    const asked = act.command.action === 'answer' ? Object.values(known.callers ?? {}).at(-1) : act;
    const calls = effects.flatMap((effect) =>
      effect.kind === 'call' && effect.instance === id && asked?.command.action === 'send'
        ? [[effect.visit, asked]]
        : [],
    );
    members.set(id, {
      ...known,
      instance: after,
      open: without(known.open, overwritten),
      callers: calls.length > 0 ? { ...known.callers, ...Object.fromEntries(calls) } : known.callers,
    });
    for (const { via } of step.entry.moves ?? []) if (via !== undefined) taken.push(`${after.flow} ${via}`);
  }
  return { ...state, members, taken };
}
