import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rulesIn } from '../../core/flow/checks/references.ts';
import { Flow } from '../../core/flow/flow.ts';
import { listOf } from '../../core/names.ts';
import { desk, person } from '../../core/office.testing.ts';
import { cover } from '../../core/proof/cover.ts';
import { openInMemory } from '../../core/scenario/memory.ts';
import { runScenario } from '../../core/scenario/run.ts';
import { openVisits } from '../../core/tree/walk.ts';
import { offersFor } from '../../core/view/offers.ts';
import { convert } from './index.ts';

export const NOW = Date.parse('2026-06-01T09:00:00+08:00');
export const fixture = (name) => readFileSync(join(import.meta.dirname, '../fixtures', name), 'utf8');
export const converted = (xml, name = 'sample.xml') => convert(Buffer.from(xml), name);

/** Everyone whom the flows name, and `test`, who is in all their groups and roles. */
export function directoryFor(flows, others = []) {
  const rules = flows.flatMap((flow) => rulesIn(new Flow(flow, 1))).flatMap(([, rules]) => listOf(rules));
  const all = (key) => [...new Set(rules.flatMap((rule) => listOf(rule[key])))];
  const owners = flows.flatMap(({ disposals }) => disposals.flatMap(({ set = {} }) => Object.entries(set)));
  const named = owners.flatMap(([key, feel]) => (/Owner$/.test(key) && /^"\d+"$/.test(feel) ? [JSON.parse(feel)] : []));
  const member = (id) => person(id, { office: all('role') }, { groups: all('group'), manager: 'test' });
  return {
    units: [{ id: 'office', kind: 'department', name: 'Office', order: 0 }],
    people: [
      ...[...new Set(['test', ...all('people'), ...named])].map(member),
      ...others.map((id) => person(id, { office: [] })),
    ],
    proxies: [],
  };
}

/** Puts a box that a person ticks in place of each untranslated guard, as its rewriter might. */
export function stubbed(flow) {
  let used = false;
  const text = JSON.stringify(flow).replace(/untranslated\(\\".*?\\"\)/g, () => {
    used = true;
    return 'stub = true';
  });
  const copy = JSON.parse(text);
  if (used) copy.fields.push({ key: 'stub', type: 'boolean' });
  return copy;
}

/** Whether a scenario that the search writes takes the flow from its start to an end, when it is run. */
export async function stepsToEnd(flow, others) {
  const flows = [flow, ...others];
  const directory = directoryFor(flows);
  const { scenarios } = cover({ flow, others, directory, now: NOW }, { maxStates: 3000 });
  const setup = { directory, flows, series: [], timeZone: 'Asia/Shanghai', admins: [] };
  for (const scenario of scenarios) {
    const steps = [...scenario.steps, { expect: { state: 'completed' } }];
    if (!(await runScenario({ ...scenario, steps }, setup, openInMemory))) return true;
  }
  return false;
}

/** Drives a converted descriptor by its action ids, answering each extension with nothing. */
export function driver(flow, directory = directoryFor([flow])) {
  const office = desk([flow], { directory });
  const { workspace } = office;
  const instance = () => workspace.instance(office.latest);
  const visits = () => openVisits(instance()).map(({ visit }) => visit);
  const idOf = (key) => Number(/^(?:action|step)(\d+)/.exec(key)?.[1]);
  const answerCalls = () => {
    const waiting = () => visits().find(({ kind }) => kind === 'call');
    for (let call = waiting(); call; call = waiting()) {
      self.called.push(call.status.replace(/-\d+$/, ''));
      const { refusal } = workspace.submit({
        id: `a${call.id}`,
        action: 'answer',
        instance: office.latest,
        visit: call.id,
      });
      if (refusal) throw new Error(refusal.message.en);
    }
    return self;
  };
  const offered = (who) =>
    offersFor(workspace, office.latest, who, workspace.world())
      .actions.map(({ command }) => command)
      .filter(({ action }) => action === 'send')
      .map(({ disposal: key, item }) => ({ key, item }));
  const self = {
    office,
    called: [],
    start(id, fields, who = 'test') {
      const disposal = flow.disposals.find(({ key, from }) => from === 'start' && idOf(key) === id)?.key ?? 'none';
      office.do(who, 'start', { instance: undefined, flow: flow.key, disposal, fields });
      return answerCalls();
    },
    act(...ids) {
      for (const id of ids) self.actAs('test', id);
      return self;
    },
    actAs(who, id, fields) {
      const way = offered(who).find(({ key }) => idOf(key) === id);
      if (!way) throw new Error(`Action ${id} is not offered to ${who}`);
      office.do(who, 'send', { disposal: way.key, item: way.item, fields });
      return answerCalls();
    },
    available: (who = 'test') => offered(who).flatMap(({ key }) => idOf(key) || []),
    current: () => visits().flatMap(({ kind, status }) => (kind === 'task' ? [idOf(status)] : [])),
    /** The steps entered, oldest first. */
    path: () =>
      workspace.rows
        .get(office.latest)
        .steps.flatMap(({ entry }) => entry.moves ?? [])
        .flatMap(({ status }) => /^(?:auto_)?step(\d+)/.exec(status)?.[1] ?? [])
        .map(Number),
    /** OSWorkflow's history rows: the steps entered that are no longer open, newest first. */
    history() {
      const closed = self.path().toReversed();
      for (const step of self.current()) closed.splice(closed.indexOf(step), 1);
      return closed;
    },
    log: () => workspace.rows.get(office.latest).steps.map(({ entry }) => entry),
    deadlines: () => visits().flatMap(({ deadline }) => deadline ?? []),
    get instance() {
      return instance();
    },
  };
  return self;
}
