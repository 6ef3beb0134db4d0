import type { Action, Command } from '../command.ts';
import type { World } from '../decision.ts';
import type { Instance, Seat, TaskVisit } from '../instance.ts';
import { seatsHeldBy } from './seats.ts';
import { capacityOf, holderOf, partId } from './waits.ts';
import { type Located, openVisitsOf } from './walk.ts';

export interface Held extends Located<TaskVisit> {
  seat: Seat;
  item: string;
}

export type Outlook = Pick<World, 'directory' | 'now' | 'flow'>;

/** The work items that a person may act on: their own, then those of the people whose proxy they are. */
export function holdingsOf(instance: Instance, actor: string, { directory, now }: Outlook): Held[] {
  const visits = openVisitsOf(instance, 'task');
  const holdings: Held[] = [];
  for (const person of [actor, ...directory.principalsOf(actor, now)]) {
    for (const { site, visit } of visits) {
      for (const seat of seatsHeldBy(visit, person)) {
        if (seat.item) holdings.push({ site, visit, seat, item: partId(instance, seat.item.number) });
      }
    }
  }
  return holdings;
}

/** The holdings that a command can mean. Where several fit, those that suit its action and the actor's own come first. */
export function holdingsMeant(instance: Instance, command: Command, world: Outlook): Held[] {
  const { actor, action, item, status, disposal } = command;
  const place = action === 'return' ? undefined : status;
  let meant = holdingsOf(instance, actor, world).filter(
    (held) => (item ?? held.item) === held.item && (place ?? held.visit.status) === held.visit.status,
  );
  if (meant.length < 2) return meant;
  const from =
    disposal === undefined ? undefined : world.flow(instance.flow, instance.version)?.disposal(disposal)?.from;
  const preferences = [
    ({ visit }: Held) => visit.status === from,
    ({ seat }: Held) => action === 'save' || (action === 'reply') === (capacityOf(seat) !== undefined),
    ({ seat }: Held) => holderOf(seat) === actor,
  ];
  for (const prefers of preferences) if (meant.some(prefers)) meant = meant.filter(prefers);
  return meant;
}

const ON_AN_ITEM = new Set<Action>([
  'save',
  'send',
  'return',
  'reply',
  'addSigner',
  'transfer',
  'delegate',
  'claim',
  'release',
]);
export const actsOnItem = ({ action, from }: Command): boolean => ON_AN_ITEM.has(action) && from === undefined;

/** The work item that a command means now. Storing it with the command keeps a late retry off a later revision. */
export function impliedItem(instance: Instance, command: Command, world: Outlook): string | undefined {
  const [only, another] = actsOnItem(command) ? holdingsMeant(instance, command, world) : [];
  return another ? undefined : only?.item;
}
