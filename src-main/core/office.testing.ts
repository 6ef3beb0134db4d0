import { Directory } from './directory/directory.ts';
import { flowSchema } from './flow/schema.ts';
import { MemoryWorkspace } from './scenario/memory.ts';
import { viewDocument } from './view/document.ts';

const unit = (id, kind, name, parent, more) => ({ id, kind, name, parent, order: 0, ...more });
export const person = (id, posts, more) => ({
  id,
  name: id,
  posts: Object.entries(posts).map(([at, roles]) => ({ unit: at, roles })),
  groups: [],
  clearance: 2,
  active: true,
  order: 0,
  ...more,
});

/** A head office with one branch. `both` heads the head office's sales, and keeps the branch's books. */
export const office = {
  units: [
    unit('company:1', 'company', '省公司', undefined, { shortName: '省' }),
    unit('company:2', 'company', '市公司', 'company:1', { shortName: '市', head: 'mayor', clerk: 'townClerk' }),
    unit('sales', 'department', '市场部', 'company:1', { head: 'both', leader: 'chief' }),
    unit('room:east', 'room', '东区室', 'sales'),
    unit('money', 'department', '财务部', 'company:1', { order: 1 }),
    unit('townMoney', 'department', '财务部', 'company:2'),
  ],
  people: [
    person('townClerk', { townMoney: [] }, { clearance: 0 }),
    person('mayor', { 'company:2': ['leader'] }),
    person('accountant', { money: ['finance'] }),
    person('seller', { 'room:east': [] }),
    person('both', { sales: ['head'], townMoney: ['finance'] }),
    person('chief', { 'company:1': ['leader'] }),
  ],
  proxies: [],
};

/** A flow that runs through its statuses in order, by disposals named `to_STATUS`. */
export function line(key, statuses, fields = []) {
  const all = statuses[0]?.kind === 'start' ? statuses : [{ key: 'draft', kind: 'start' }, ...statuses];
  if (!['end', 'handoff'].includes(all.at(-1).kind)) all.push({ key: 'done', kind: 'end' });
  const disposals = all
    .slice(1)
    .map((status, index) => ({ key: `to_${status.key}`, from: all[index].key, to: status.key }));
  return flowSchema.parse({ format: 'liuzhuan.flow/1', key, fields, statuses: all, disposals });
}

/** A task status that these people handle. */
export const task = (key, people, more) => ({ key, handlers: { people }, ...more });

/** Splits into `review` by the chief and a child of the flow `child` for `both`. The accountant gets it after the join. */
export function besideChild(wait = 'all') {
  const flow = line('f', [
    { key: 'fork', kind: 'split', join: 'join' },
    task('review', 'chief'),
    { key: 'join', kind: 'join', wait },
    task('file', 'accountant'),
  ]);
  flow.statuses.push(task('ask', 'both', { kind: 'subflow', flow: 'child' }));
  flow.disposals.push({ key: 'to_ask', from: 'fork', to: 'ask' }, { key: 'asked', from: 'ask', to: 'join' });
  return flow;
}

export function desk(flows, { directory = office, series = [] } = {}) {
  const workspace = new MemoryWorkspace(
    { directory, flows, series, timeZone: 'Asia/Shanghai' },
    Date.parse('2026-06-01T09:00:00+08:00'),
  );
  let serial = 0;
  const self = {
    workspace,
    latest: undefined,
    command: (actor, action, more) => ({ id: `c${++serial}`, actor, action, instance: self.latest, ...more }),
    try(actor, action, more) {
      const decision = workspace.submit(self.command(actor, action, more), actor === 'admin');
      if (action === 'start' && !decision.refusal) self.latest = decision.instance;
      return decision;
    },
    do(actor, action, more) {
      const decision = self.try(actor, action, more);
      if (decision.refusal) throw new Error(decision.refusal.message.en);
      return decision;
    },
    wait: (hours) => workspace.advanceTo(workspace.now + hours * 3_600_000),
    changeDirectory(change) {
      workspace.directory = new Directory({ ...workspace.directory.data, ...change });
    },
    holders: (id = self.latest) => [...workspace.rows.get(id).todo.values()].map((item) => item.person),
    view(viewer, id = self.latest) {
      const { instance, steps, mail } = workspace.rows.get(id);
      return viewDocument(
        instance,
        steps,
        mail,
        typeof viewer === 'string' ? { person: viewer, admin: false } : viewer,
        workspace.world(),
      );
    },
  };
  return self;
}
