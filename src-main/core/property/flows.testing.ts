import { person } from '../office.testing.ts';

export const directory = {
  units: ['a', 'b'].map((id, order) => ({ id, kind: 'department', name: id, order })),
  people: [
    person('ann', { a: ['head'] }),
    person('bob', { b: ['head'] }),
    person('cat', { a: ['head', 'staff'] }),
    person('dan', { b: ['staff'] }),
    person('eve', { a: ['staff'] }),
    person('low', { b: ['staff'] }, { clearance: 0 }),
    person('gone', { a: ['head'] }, { active: false }),
    person('root', { b: [] }),
  ],
  proxies: [{ id: 'p', person: 'bob', proxy: 'dan', from: 0, to: Number.MAX_SAFE_INTEGER }],
};

const FIELDS = [
  { key: 'amount', type: 'money', default: 100 },
  { key: 'notes', type: 'longText' },
  { key: 'aside', type: 'text' },
];

/**
 * A main flow, and the two levels of flows under it. Each branch of a wait-for-all split ends in a gate of its own,
 * listed in `joins`, so that a test can tell from the log alone whether it was done. With `loopsRoundSplits` off, no
 * pass through a split can be on the path twice.
 */
export function randomFlows(dice, { loopsRoundSplits }) {
  const built = ['leaf', 'child', 'main'].map((key, level, keys) =>
    randomFlow(dice, { key, other: keys[level - 1], depth: level + 1, loopsRoundSplits }),
  );
  return {
    flows: built.map(({ flow }) => flow),
    joins: Object.fromEntries(built.map(({ flow, joins }) => [flow.key, joins])),
  };
}

function randomFlow(dice, { key, other, depth, loopsRoundSplits }) {
  const statuses = [];
  const disposals = [];
  const joins = [];
  const status = (settings) => statuses[statuses.push({ key: `s${statuses.length}`, ...settings }) - 1].key;
  const link = (from, to, more) => disposals[disposals.push({ key: `d${disposals.length}`, from, to, ...more }) - 1];
  const handlers = () =>
    dice.one([{ role: 'head' }, { role: 'staff' }, { people: dice.some(['ann', 'bob', 'cat', 'dan']) }]);
  const start = status({ kind: 'start' });
  const rejected = { key: 'rejected', kind: 'end', outcome: 'rejected' };

  // Each block is entered at `first`, and left by one disposal from `last` that its caller adds.
  const single = (only) => ({ first: only, last: only });
  const task = () => {
    const mode = dice.one(['any', 'any', 'all', 'inTurn', 'vote', 'lead']);
    const here = status({
      handlers: mode === 'lead' ? { people: [dice.one(['ann', 'bob'])] } : handlers(),
      mode,
      edit: ['amount', 'notes', 'aside'],
      ...(mode === 'vote' && { pass: dice.one([{ above: 50 }, { atLeast: 100 }, { count: 1 }, { count: 9 }]) }),
      ...(mode === 'any' && dice.chance(0.2) && { skipRepeat: true }),
      ...(dice.chance(0.1) && { number: 'N' }),
    });
    if (dice.chance(0.25)) link(here, 'rejected', { against: true });
    return single(here);
  };
  const gate = () => status({ handlers: handlers(), edit: ['notes'] });
  const sequence = (options) => {
    const blocks = Array.from({ length: 1 + dice.below(options.depth > 1 ? 3 : 2) }, () => block(options));
    for (const [index, next] of blocks.slice(1).entries()) link(blocks[index].last, next.first);
    return { first: blocks[0].first, last: blocks.at(-1).last };
  };
  const split = (options, each) => {
    const wait = dice.one(['all', 'all', 'all', 'any', 2, { when: 'wf.arrived * 2 > wf.total' }]);
    const join = status({ kind: 'join', wait, merge: dice.one([[], ['notes'], ['notes', 'aside'], ['aside']]) });
    const first = status({ kind: 'split', join, each });
    const inner = {
      ...options,
      depth: options.depth - 1,
      shared: options.shared || each,
      always: options.always && wait === 'all',
    };
    const branches = Array.from({ length: each ? 1 : 2 + dice.below(2) }, () => {
      const from = statuses.length;
      const last = gate();
      const lead = each ? gate() : undefined;
      const body = dice.chance(0.7) ? sequence(inner) : undefined;
      if (body) link(body.last, last);
      if (lead) link(lead, body?.first ?? last);
      link(first, lead ?? body?.first ?? last);
      return { arrival: link(last, join).key, statuses: statuses.slice(from).map((one) => one.key) };
    });
    if (wait === 'all' && !inner.shared) joins.push({ split: first, join, branches, always: options.always });
    return { first, last: join };
  };
  const makers = {
    task,
    split: (options) => split(options, false),
    each: (options) => split(options, true),
    subflow: () =>
      single(
        status({
          kind: 'subflow',
          flow: other,
          handlers: { people: dice.some(['ann', 'bob', 'cat']) },
          order: dice.one(['together', 'inTurn']),
          wait: dice.chance(0.75),
        }),
      ),
    call: () => single(status({ kind: 'auto', call: { name: 'ask', send: ['amount'], receive: ['aside'] } })),
    choice: (options) => {
      const [first, last] = [status({ kind: 'auto' }), status({ kind: 'auto' })];
      const detour = sequence({ ...options, depth: options.depth - 1, always: false });
      link(first, detour.first, { when: 'amount > 500' });
      link(first, last);
      link(detour.last, last);
      return { first, last };
    },
    loop: (options) => {
      const first = gate();
      const body = sequence({ ...options, depth: loopsRoundSplits ? options.depth - 1 : 0 });
      const last = gate();
      link(first, body.first);
      link(body.last, last);
      link(last, first, { against: true, ...(dice.chance(0.5) && { handledBy: first }) });
      return { first, last };
    },
  };
  const block = (options) => {
    const nested = options.depth > 1 && statuses.length < 30 ? { split: 4, each: 1, choice: 1, loop: 1 } : {};
    return makers[dice.weighted({ task: 6, call: 1, ...(other && { subflow: 2 }), ...nested })](options);
  };

  const body = sequence({ depth, always: true, shared: false });
  link(start, body.first);
  const handsOff = other && dice.chance(0.15);
  link(
    body.last,
    status(handsOff ? { kind: 'handoff', flow: other } : { kind: 'end', distribute: { main: { role: 'head' } } }),
  );
  if (disposals.some(({ to }) => to === 'rejected')) statuses.push(rejected);
  const gates = new Set(joins.flatMap(({ branches }) => branches.map(({ arrival }) => arrival)));
  for (const waiting of statuses.filter(({ kind }) => !kind)) {
    const onward = disposals.find(({ from, against }) => from === waiting.key && !against).key;
    const endings = ['remind', { transfer: { role: 'head' } }, ...(gates.has(onward) ? [] : [{ disposal: onward }])];
    if (dice.chance(0.15))
      waiting.deadline = { after: { hours: 5 }, reminders: [{ before: { hours: 1 } }], then: dice.one(endings) };
  }
  return { flow: { format: 'liuzhuan.flow/1', key, fields: FIELDS, statuses, disposals }, joins };
}

const twinKey = (key) => (key.endsWith('x') ? key.slice(0, -1) : `${key}x`);

/** The same flow with every status under another key, to be its second version. */
export function renamed(flow) {
  const keys = ['key', 'join', 'from', 'to', 'handledBy'];
  const statuses = new Set(flow.statuses.map(({ key }) => key));
  return JSON.parse(JSON.stringify(flow), (name, value) =>
    keys.includes(name) && statuses.has(value) ? twinKey(value) : value,
  );
}

export const migrationOf = ({ version, file }) => ({
  version: 3 - version,
  statuses: Object.fromEntries(file.statuses.map(({ key }) => [key, twinKey(key)])),
});
