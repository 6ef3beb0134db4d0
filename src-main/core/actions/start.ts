import type { Command } from '../command.ts';
import type { World } from '../decision.ts';
import { poolOf } from '../directory/rules.ts';
import { newInstance, openDraft } from '../family/open.ts';
import type { Flow } from '../flow/flow.ts';
import type { Acting } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { actingOf, whoIs } from '../turn/actor.ts';
import type { Doc } from '../turn/doc.ts';
import { applyEdits } from '../turn/edits.ts';
import { checkReceiver } from '../turn/rights.ts';
import type { Turn } from '../turn/turn.ts';
import { sendFrom } from './send.ts';

/** The post in which a person may start a flow: the one they name, else the first that `starters` admits. */
export function starterFor(flow: Flow, acting: Acting, { directory }: Pick<World, 'directory'>): Acting | undefined {
  const { starters } = flow.start;
  if (!starters) return acting;
  const context = {
    directory,
    starter: acting,
    sender: acting,
    fields: {},
    definitions: flow.definitions,
    onlyPost: acting.post,
  };
  return poolOf(starters, context).find(acting.person);
}

/** Refuses a business key that another unvoided instance of the flow has. */
export function checkBusinessKey(
  world: World,
  { id, flow, businessKey }: { id?: string; flow: string; businessKey?: string },
): void {
  if (businessKey === undefined) return;
  const holder = world.businessKeyHolder(flow, businessKey);
  if (holder !== undefined && holder !== id) refuse('business-key-taken', businessKey, holder);
}

export function start(turn: Turn, command: Command): Doc {
  const { world } = turn;
  const { urgency = 'normal', secrecy = 0, businessKey } = command;
  const flow = turn.flow(command.flow ?? refuse('missing-key', 'flow'));
  if (world.isRetired?.(flow.key)) refuse('flow-retired', flow.name);
  const starter = starterFor(flow, actingOf(turn, command), world) ?? refuse('not-a-starter', flow.name);
  checkBusinessKey(world, { flow: flow.key, businessKey });

  const doc = newInstance(turn, flow, {
    starter,
    title: command.title?.trim() || flow.name,
    urgency,
    secrecy,
    businessKey,
  });
  checkReceiver(doc, command.actor);
  Object.assign(doc.entry, { who: whoIs(doc, starter), status: flow.start.key, opinion: command.opinion });
  const draft = openDraft(doc);
  applyEdits(doc, draft, command);
  const [seat] = draft.visit.seats;
  if (command.disposal !== undefined && seat) sendFrom(doc, { ...draft, seat, acting: starter }, command);
  return doc;
}
