import type { Pool } from '../directory/rules.ts';
import type { Disposal } from '../flow/schema.ts';
import type { Acting, Choice } from '../instance.ts';
import { LIMITS } from '../limits.ts';
import { own } from '../names.ts';
import { refuse } from '../refusals/refusal.ts';
import type { Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import type { NextStatus } from '../view/types.ts';
import { candidatesOf, isEmptyPool, noteHandlerReads } from './candidates.ts';

/** A sender's choice of people, used up as the document reaches statuses that have handlers. */
export class Choosing {
  readonly #choice: Choice;
  /**
   * Who made it, when that was in an earlier command. It was checked then, and its maker is not here to mend it, so
   * anyone who no longer qualifies drops out instead of refusing another person's command.
   */
  readonly madeEarlierBy?: Acting;
  readonly #reached = new Set<string>();
  #leadReached = false;
  /** The document stopped at a join or a call, short of where the choice applies. */
  #deferred = false;

  constructor(choice: Choice = {}, madeEarlierBy?: Acting) {
    this.#choice = choice;
    this.madeEarlierBy = madeEarlierBy;
  }

  get hasUnusedList(): boolean {
    return Array.isArray(this.#choice.to) && this.#reached.size === 0;
  }

  for(status: string): readonly string[] | undefined {
    const { to } = this.#choice;
    if (!Array.isArray(to)) return own(to, status);
    return this.hasUnusedList ? to : undefined;
  }

  useAt(status: string): void {
    this.#reached.add(status);
  }

  useAtLead(): Pick<Choice, 'assist' | 'inform'> {
    this.#leadReached = true;
    return this.#choice;
  }

  /** What is left of it, for whatever carries on later. */
  defer(): Choice {
    this.#deferred = true;
    const { to, assist, inform } = this.#choice;
    return { to: Array.isArray(to) && !this.hasUnusedList ? undefined : to, assist, inform };
  }

  /** Refuses a choice that names what the document never reached, where ignoring it would lose someone. */
  close(doc: Doc): void {
    const { to, assist, inform } = this.#choice;
    if (this.madeEarlierBy || this.#deferred) return;
    if (!this.#leadReached && (assist?.length || inform?.length))
      refuse('choice-unused', assist?.length ? 'assist' : 'inform');
    if (to === undefined || Array.isArray(to)) return;
    for (const status in to)
      if (!this.#reached.has(status) && !doc.flow.status(status)) refuse('unknown-status', status);
  }
}

export const hasChoice = ({ to, assist, inform }: Choice): boolean => Boolean(to || assist?.length || inform?.length);

export type Recipients = Acting[] | 'nobody' | 'repeat';

interface Sending {
  sender: Acting;
  choosing: Choosing;
}

/** Who gets a task or sub-flow status, or why it is skipped. */
export function recipientsOf(
  doc: Doc,
  site: Site,
  status: string,
  via: Disposal | undefined,
  { sender, choosing }: Sending,
  shape?: 'each',
): Recipients {
  const { nobody, skipRepeat, mode = 'any', kind, order, forbid } = doc.flow.settings(status);
  const wanted = choosing.for(status);
  const pool = candidatesOf(doc, site, status, via, (wanted && choosing.madeEarlierBy) ?? sender);
  noteHandlerReads(doc, site, status);
  const someoneWanted = wanted?.some((person) => pool.find(person));
  if (!someoneWanted && isEmptyPool(pool))
    return nobody === 'skip' ? 'nobody' : refuse('nobody', doc.flow.nameOf(status));
  if (skipRepeat && mode === 'any' && !pool.some((person) => person !== sender.person)) {
    if (someoneWanted && wanted?.length === 1) choosing.useAt(status);
    return 'repeat';
  }

  if (!wanted) doc.turn.probe?.unchosen({ doc, site, status, via, sender, pool, each: shape === 'each' });
  let next: NextStatus | undefined;
  if (doc.turn.rehearsal) {
    next = {
      flow: doc.flow.key,
      status,
      name: doc.flow.nameOf(status),
      mode: shape ?? (kind === 'subflow' ? kind : mode),
      candidates: pool.all().map(({ person }) => person),
      chosen: [],
      canChoose: doc.world.admin || !forbid?.includes('choose'),
      ordered: mode === 'inTurn' || order === 'inTurn',
    };
    doc.turn.reached.push(next);
  }
  choosing.useAt(status);
  const stands = someoneWanted && !forbid?.includes('choose');
  const stillValid = stands ? wanted?.filter((person) => pool.find(person)) : undefined;
  const chosen = choose(doc, status, pool, choosing.madeEarlierBy ? stillValid : wanted);
  if (next) next.chosen = mode === 'lead' && !shape && chosen.length > 1 ? [] : chosen.map(({ person }) => person);
  return chosen;
}

/** The wanted people among the candidates, in the order given; all of them if nobody is named. */
export function choose(doc: Doc, status: string, pool: Pool, wanted: readonly string[] | undefined): Acting[] {
  const { flow, world } = doc;
  if (wanted?.length === 0) refuse('empty-choice');
  const chosen = wanted
    ? [...new Set(wanted)].map(
        (id) => pool.find(id) ?? refuse('not-a-candidate', world.directory.nameOf(id), flow.nameOf(status)),
      )
    : pool.all();
  if (wanted && !world.admin && flow.settings(status).forbid?.includes('choose') && chosen.length < pool.all().length) {
    refuse('choice-forbidden', flow.nameOf(status));
  }
  checkFanOut(chosen.length);
  return chosen;
}

export function checkFanOut(count: number): void {
  if (count > LIMITS.fanOut)
    refuse('limit-exceeded', { en: 'The number of people at one status', zh: '一个状态的办理人数' }, LIMITS.fanOut);
}
