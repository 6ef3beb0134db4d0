import type { DirectoryData } from '../../../src-main/core/directory/schema.ts';
import { staffed } from '../../../src-main/core/directory/staffed.ts';
import { writeFlow } from '../../../src-main/core/flow/file.ts';
import { type FlowFile, flowSchema } from '../../../src-main/core/flow/schema.ts';
import { flowsStartedBy } from '../../../src-main/core/flow/started.ts';
import { complaintsOf } from '../../../src-main/core/input/issues.ts';
import { designFindings } from '../../../src-main/core/proof/prove.ts';
import { clockOf } from '../../../src-main/core/scenario/run.ts';
import type { ScenarioSetup } from '../../../src-main/core/scenario/target.ts';
import type { Words } from '../../../src-main/core/words.ts';
import { loadFlow } from '../../designer/drafts.ts';
import { client } from '../../shared/api.ts';
import type { Session } from '../../shared/session.ts';
import type { Opening } from '../open.ts';
import { createStepping, type Stepping } from './store.ts';

export type Cast = Pick<ScenarioSetup, 'directory' | 'admins'>;

/** One flow with all that it starts, and what else a walk of it can begin with. */
export interface Subject {
  stepping: Stepping;
  /** The flow first. */
  flows: FlowFile[];
  text?: string;
  /** Where the flow is a draft that differs from it. */
  published?: { flow: FlowFile; version: number };
  casts: { real?: Cast; sample: Cast };
}

const SAMPLE_ADMIN = 'admin';
const MINUTE = 60_000;

/** No rule reads these, and a scenario travels with its people. */
const withoutContacts = (directory: DirectoryData): DirectoryData => ({
  ...directory,
  people: directory.people.map(({ mobile: _mobile, email: _email, ...person }) => person),
});

const realCast = ({ workspace, admin, person }: Session, directory: DirectoryData): Cast => ({
  directory: withoutContacts(directory),
  admins: [...new Set([...workspace.admins, ...(admin && person !== null && !workspace.sample ? [person] : [])])],
});

const configuredSeries = async () =>
  (await client.numbers.series()).flatMap(({ configured, flows: _flows, counters: _counters, ...series }) =>
    configured ? [series] : [],
  );

/** As published; or, until they have been, as drafted. */
async function flowsBelow(flow: FlowFile): Promise<FlowFile[]> {
  const found = new Map([[flow.key, flow]]);
  for (const starter of found.values()) {
    for (const key of flowsStartedBy(starter).filter((one) => !found.has(one))) {
      const stored = await loadFlow(key);
      const { data } = flowSchema.safeParse((stored?.published ?? stored?.draft)?.flow);
      if (data) found.set(key, data);
    }
  }
  return [...found.values()].slice(1);
}

/** Null if there is no such flow; or the errors that the rules cannot run past. */
export async function openFlow(
  key: string,
  opening: Opening | undefined,
  session: Session,
  people: DirectoryData,
): Promise<Subject | { errors: Words[] } | null> {
  const [stored, sample, series] = await Promise.all([
    loadFlow(key),
    client.sandbox.samplePeople(),
    configuredSeries(),
  ]);
  const draft = opening ?? stored?.draft;
  if (!draft) return null;
  const { data: flow, error } = flowSchema.safeParse(JSON.parse(JSON.stringify(draft.flow)), { reportInput: true });
  if (!flow) return { errors: complaintsOf(error.issues, flowSchema, draft.flow).map(({ message }) => message) };
  const others = await flowsBelow(flow);
  const fatal = designFindings({ flow, others }).filter((finding) => finding.fatal);
  if (fatal.length > 0) return { errors: fatal.map(({ message }) => message) };

  const casts = {
    real: staffed(people) && realCast(session, people),
    sample: { directory: withoutContacts(sample), admins: [SAMPLE_ADMIN] },
  };
  const flows = [flow, ...others];
  const scenario = opening?.scenario;
  const stage = {
    setup: { ...(casts.real ?? casts.sample), flows, timeZone: session.workspace.timeZone, series, laterFlows: {} },
    clock: scenario ? clockOf(scenario) : Math.floor(Date.now() / MINUTE) * MINUTE,
  };
  const stepping = createStepping(key, stage, session.person ?? '');
  await stepping.play(stage, scenario?.steps ?? []);
  const { published } = stored ?? {};
  const differs = published && writeFlow(flow, published.text) !== published.text;
  return {
    stepping,
    flows,
    text: draft.text,
    casts,
    published: differs ? { flow: published.flow, version: published.base } : undefined,
  };
}

export async function openCopy(id: string, session: Session, people: DirectoryData): Promise<Stepping> {
  const [{ documents, flows, now }, series] = await Promise.all([client.sandbox.copy({ id }), configuredSeries()]);
  const actor = session.person ?? '';
  const cast = realCast(session, people);
  const admins = [...new Set([actor, ...cast.admins])];
  const stage = {
    setup: { ...cast, admins, flows, timeZone: session.workspace.timeZone, series, laterFlows: {} },
    clock: now,
    copied: documents,
  };
  const focus = documents.findIndex(({ instance }) => instance.id === id);
  const stepping = createStepping(documents[0]?.instance.flow ?? '', stage, actor);
  await stepping.play(stage, []);
  stepping.look({ actor, focus });
  return stepping;
}
