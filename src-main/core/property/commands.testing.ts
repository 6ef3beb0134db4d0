import { hasEnded } from '../instance.ts';
import { directory, migrationOf } from './flows.testing.ts';

const PEOPLE = directory.people.map(({ id }) => id);
const BY_HOLDERS = {
  send: 40,
  return: 12,
  save: 2,
  reply: 4,
  addSigner: 4,
  transfer: 2,
  delegate: 2,
  claim: 1,
  release: 1,
  circulate: 2,
  amend: 1,
};
const BY_OTHERS = { withdraw: 14, resend: 2, removeSigner: 3, urge: 1, read: 3, cancel: 2 };
const BY_ADMINS = {
  edit: 1,
  handover: 2,
  extend: 1,
  migrate: 2,
  jump: 2,
  cancel: 2,
  suspend: 1,
  resume: 3,
  transfer: 1,
  removeSigner: 1,
  addSigner: 1,
  resend: 1,
};

/** A command that is often legal and often not. `workspace` is a `MemoryWorkspace`. */
export function randomCommand(dice, workspace, { admins }) {
  const all = [...workspace.rows.values()];
  const open = all.filter(({ instance }) => !hasEnded(instance));
  const { instance, todo, steps } = dice.one(open.length > 0 && dice.chance(0.93) ? open : all);
  const flow = workspace.world().flow(instance.flow, instance.version);
  const item = dice.one([...todo.values()]);
  const asAdmin = admins && dice.chance(instance.state === 'suspended' || hasEnded(instance) ? 0.5 : 0.06);
  const reopens = asAdmin && hasEnded(instance);
  const action = reopens
    ? 'reopen'
    : dice.chance(0.002)
      ? 'void'
      : dice.weighted(asAdmin ? BY_ADMINS : { ...BY_HOLDERS, ...BY_OTHERS });
  const earlier = () => steps.at(-1 - dice.below(Math.min(steps.length, 4))).entry;
  const likely = action in BY_HOLDERS ? item?.person : earlier().actor;
  const actor = asAdmin ? 'root' : dice.chance(0.9) && likely ? likely : dice.one(PEOPLE);
  const command = { actor, action, instance: instance.id };
  const anyStatus = () => dice.one(flow.file.statuses).key;

  if (item && (action === 'jump' ? dice.chance(0.5) : !asAdmin && action in BY_HOLDERS && dice.chance(0.8)))
    command.item = item.id;
  if (['send', 'save', 'return', 'reply'].includes(action) && dice.chance(0.3)) {
    command.fields = dice.one([
      { notes: `n${steps.length}` },
      { notes: `n${steps.length}` },
      { aside: 'a' },
      { amount: dice.one([1, 900, 'x']) },
    ]);
  }
  if (action === 'send' && dice.chance(0.85)) {
    const ways = item && dice.chance(0.97) ? flow.disposalsFrom(item.status) : flow.file.disposals;
    command.disposal = dice.one(dice.chance(0.9) ? ways.filter(({ against }) => !against) : ways)?.key;
    if (dice.chance(0.1)) command.assist = dice.some(PEOPLE, 2);
  }
  if (action === 'return') {
    command.status = dice.chance(0.9) ? dice.one(steps).entry.status : anyStatus();
    command.direct = dice.chance(0.45);
  }
  if (action === 'edit') command.fields = { aside: 'mended' };
  if (action === 'extend') command.until = workspace.now + 1_000_000;
  if (action === 'migrate') Object.assign(command, migrationOf(flow));
  if (['cancel', 'resend', 'removeSigner'].includes(action) || (asAdmin && action !== 'jump')) {
    command.status = dice.chance(0.7) ? item?.status : dice.one(earlier().moves ?? [])?.status;
    if (action === 'transfer' || action === 'handover' || dice.chance(0.5))
      command.from = item?.person ?? dice.one(PEOPLE);
  }
  if (action === 'jump' || action === 'reopen') command.status = anyStatus();
  if (['transfer', 'delegate', 'handover'].includes(action)) command.to = [dice.one(PEOPLE)];
  else if (action === 'removeSigner' && item && dice.chance(0.7)) command.to = [item.person];
  else if (['addSigner', 'removeSigner', 'circulate'].includes(action)) command.to = dice.some(PEOPLE, 2);
  else if (['send', 'resend', 'jump'].includes(action) && dice.chance(0.15)) command.to = dice.some(PEOPLE, 2);
  if (action === 'addSigner') command.placement = dice.one(['alongside', 'before', 'after']);
  if (action === 'circulate')
    Object.assign(command, { order: dice.one(['together', 'inTurn']), wait: dice.chance(0.3) });
  if (action === 'amend') Object.assign(command, dice.one([{ urgency: 'urgent' }, { secrecy: 1 }]));
  return { command, asAdmin };
}
