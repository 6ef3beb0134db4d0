import type { Command } from '../command.ts';
import { play } from '../decide.ts';
import type { Family, World } from '../decision.ts';
import { attempt, type Refusal } from '../refusals/refusal.ts';
import type { Doc } from '../turn/doc.ts';
import { type Rehearsal, Turn } from '../turn/turn.ts';
import type { NextStatus, Preview } from './types.ts';

/** Plays a command on working copies that are then thrown away. */
export function rehearse(
  family: Family,
  command: Command,
  world: World,
  rehearsal: Rehearsal = {},
): { turn: Turn; refusal?: Refusal } {
  const turn = new Turn(family, world, command, rehearsal);
  return { turn, refusal: attempt(() => play(turn)) };
}

/** Where a return, or the send that brings one back, leaves the document: nobody is chosen there. */
function reopenedBy({ entry, flow }: Doc): NextStatus[] {
  return (entry.moves ?? []).flatMap(({ status, people }) => {
    const { mode = 'any' } = flow.settings(status);
    const place = { flow: flow.key, status, name: flow.nameOf(status), mode };
    return people ? [{ ...place, candidates: people, chosen: people, canChoose: false, ordered: false }] : [];
  });
}

export function preview(family: Family, command: Command, world: World): Preview {
  const { refusal } = rehearse(family, command, world);
  const asItIs = rehearse(family, command, world, { incomplete: true });
  const ahead = rehearse(family, command, world, { incomplete: true, decisive: true });
  const [now] = asItIs.turn.docs;
  const [then] = ahead.turn.docs;
  const stopsShort = !now?.moved || now.moved.branch.arrival !== undefined;
  return {
    refusal,
    next: ahead.turn.reached.length > 0 || ahead.refusal || !then ? ahead.turn.reached : reopenedBy(then),
    waitsForOthers: command.action === 'send' && !asItIs.refusal && stopsShort,
    state: ahead.refusal ? undefined : then?.instance.state,
    outcome: ahead.refusal ? undefined : then?.instance.outcome,
  };
}
