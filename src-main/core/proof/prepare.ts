import { Directory } from '../directory/directory.ts';
import type { DirectoryData } from '../directory/schema.ts';
import { Flow, transferOf } from '../flow/flow.ts';
import { type FlowFile, kindOf } from '../flow/schema.ts';
import { withStartedFlows } from '../flow/started.ts';
import type { ScenarioSetup } from '../scenario/target.ts';
import { DEFAULT_TIME_ZONE } from '../time/calendar.ts';
import { Stage } from './stage.ts';
import { Survey } from './survey.ts';
import type { ProofInput } from './types.ts';

/** The flow, then those of the others that it starts, directly or not. */
export function flowsInvolved({ flow, others }: Pick<ProofInput, 'flow' | 'others'>): FlowFile[] {
  const byKey = new Map([...others, flow].map((one) => [one.key, one]));
  return withStartedFlows([flow.key], (key) => byKey.get(key));
}

export interface Prepared {
  flow: Flow;
  setup: ScenarioSetup;
  /** At secrecy 0, then at each higher level that differs from the one below. */
  stages: Stage[];
}

export function prepare(input: ProofInput): Prepared {
  const { now, timeZone = DEFAULT_TIME_ZONE } = input;
  const flows = input.directory ? flowsInvolved(input) : flowsInvolved(input).map(staffedByAnyone);
  const data = input.directory ?? ANYONE;
  const directory = new Directory(data);
  const surveys = new Map(flows.map((file) => [file.key, new Survey(new Flow(withoutTemplates(file), 1))]));
  const readsSecrecy = [...surveys.values()].some(({ facts }) => facts.has('wf.secrecy'));
  const differs = (level: number) =>
    readsSecrecy || data.people.some(({ active, clearance }) => active && clearance === level - 1);
  const stages = [0, ...[1, 2, 3, 4].filter(differs)].map(
    (secrecy) => new Stage(surveys, { directory, now, timeZone }, secrecy),
  );
  const flow = surveys.get(input.flow.key)?.flow ?? new Flow(input.flow, 1);
  return { flow, stages, setup: { directory: data, flows, admins: [], timeZone, series: [], laterFlows: {} } };
}

/** Making a file changes no route. */
function withoutTemplates(file: FlowFile): FlowFile {
  return {
    ...file,
    statuses: file.statuses.map((status) => ('generate' in status ? { ...status, generate: undefined } : status)),
  };
}

const someone = (id: string, name: string) => ({
  id,
  name,
  posts: [{ unit: 'office', roles: [] }],
  groups: [],
  clearance: 4,
  active: true,
  order: 0,
});

const ANYONE: DirectoryData = {
  units: [{ id: 'office', kind: 'department', name: 'office', head: 'handler', order: 0 }],
  people: [someone('starter', 'the starter'), someone('handler', 'the handler')],
  proxies: [],
};

/** With no directory to judge them by, every rule is taken to name someone. */
function staffedByAnyone(file: FlowFile): FlowFile {
  const handlers = { people: 'handler' };
  const statuses = file.statuses.map((status) => {
    const kind = kindOf(status);
    return {
      ...status,
      ...(kind === 'start' && { starters: { people: 'starter' } }),
      ...((kind === 'task' || kind === 'subflow') && { handlers, nobody: undefined }),
      ...(transferOf(status) && { deadline: undefined }),
    };
  });
  return {
    ...file,
    statuses,
    disposals: file.disposals.map(({ limits: _limits, allowed: _allowed, ...disposal }) => disposal),
  };
}
