import { flaw } from '../flow/checks/check.ts';
import { checkFlow } from '../flow/checks/index.ts';
import type { Words } from '../words.ts';
import type { Fault } from './faults.ts';
import { flowsInvolved, type Prepared, prepare } from './prepare.ts';
import { replay } from './replay.ts';
import { type Searched, search } from './search.ts';
import type { Stage } from './stage.ts';
import { memberOf } from './state.ts';
import type { Proof, ProofFinding, ProofInput, ProofOptions } from './types.ts';

export const DEFAULT_MAX_STATES = 150_000;
const STATES_BETWEEN_REPORTS = 100;

export function designFindings(input: Pick<ProofInput, 'flow' | 'others'>): ProofFinding[] {
  const flows = flowsInvolved(input);
  return flows.flatMap((file) =>
    checkFlow(file, (key) => flows.find((one) => one.key === key)).map((finding) => ({ ...finding, flow: file.key })),
  );
}

/** Searches at each level of secrecy in turn, within one budget of states. */
export function* searchEachLevel(
  { flow, stages }: Prepared,
  { onProgress, maxStates = DEFAULT_MAX_STATES }: ProofOptions,
): Iterable<[Stage, Searched]> {
  let earlier = 0;
  let reported = -STATES_BETWEEN_REPORTS;
  let stopped = false;
  for (const stage of stages) {
    const searched = search(stage, flow, ({ states, waiting }) => {
      const total = earlier + states;
      if (total - reported >= STATES_BETWEEN_REPORTS) {
        reported = total;
        stopped = onProgress?.({ states: total, waiting }) === false;
      }
      stopped ||= total >= maxStates;
      return !stopped;
    });
    earlier += searched.states;
    yield [stage, searched];
    if (stopped) return;
  }
}

/** Checks a flow's design, then tries its every route with the real rules against the real directory. */
export function prove(input: ProofInput, options: ProofOptions = {}): Proof {
  const findings = designFindings(input);
  const proof: Proof = { findings, exhaustive: false, searched: false, states: 0, starterClasses: 0 };
  if (findings.some(({ severity }) => severity === 'error')) return proof;

  const prepared = prepare(input);
  const known = new Set<string>();
  const taken = new Set<string>();
  Object.assign(proof, { exhaustive: true, searched: true });
  for (const [stage, searched] of searchEachLevel(prepared, options)) {
    proof.states += searched.states;
    proof.starterClasses ||= searched.starterClasses;
    proof.exhaustive &&= searched.complete;
    for (const disposal of searched.taken.keys()) taken.add(disposal);
    for (const fault of searched.faults) {
      const place = `${fault.flow} ${fault.status}`;
      const secret = stage.secrecy > 0;
      if (secret && (fault.severity === 'warning' || known.has(place))) continue;
      const finding = findingOf(stage, prepared, fault);
      if (finding && fault.severity === 'error') known.add(place);
      if (finding) findings.push({ ...finding, scenario: input.directory && finding.scenario });
      else proof.exhaustive = false;
    }
  }

  if (proof.exhaustive && input.directory && known.size === 0) {
    for (const { key, from } of input.flow.disposals.filter((one) => !taken.has(`${input.flow.key} ${one.key}`))) {
      const never = flaw(
        { disposal: key, status: from },
        'is never taken, by anyone, with any values',
        '在任何人员和取值下都不会被采用',
      );
      findings.push({ ...never, rule: 'never-taken', severity: 'warning', fatal: false, flow: input.flow.key });
    }
  }
  findings.sort((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'));
  return proof;
}

/** Nothing is reported that plays out otherwise on a real workspace. */
function findingOf(stage: Stage, { setup }: Prepared, fault: Fault): ProofFinding | undefined {
  const { state, refusal, message, rule, severity, ...element } = fault;
  const { steps, values, ...replayed } = replay(stage, setup, state);
  const formUnfilled = ['field-required', 'invalid-fields'].includes(replayed.refusal?.code ?? '');
  if (!formUnfilled && (replayed.cutShort || replayed.refusal?.code !== refusal?.code)) return undefined;

  const { en, zh } = circumstancesOf(stage, fault, values);
  const words = { en: `${message.en.slice(0, -1)}${en}.`, zh: `${message.zh.slice(0, -1)}${zh}。` };
  const clock = new Date(stage.world.now).toISOString();
  return {
    ...element,
    rule: stage.secrecy > 0 ? 'secret-dead-end' : rule,
    severity: stage.secrecy > 0 ? 'warning' : severity,
    fatal: false,
    message: words,
    scenario: steps.length > 0 ? { name: words.en, clock, steps } : undefined,
  };
}

const MOST_VALUES_TOLD = 6;

function circumstancesOf(
  { world: { directory }, secrecy }: Stage,
  { state }: Fault,
  values: Record<string, unknown>,
): Words {
  if (state.members.size === 0) return { en: '', zh: '' };
  const { starter, urgency } = memberOf(state, 'i1').instance;
  const { department, company } = directory.placeOf(directory.postOf(starter));
  const [name, unit] = [directory.nameOf(starter.person), (department ?? company)?.name];
  const facts = Object.entries(values)
    .slice(-MOST_VALUES_TOLD)
    .map(([key, value]) => `${key} = ${JSON.stringify(value).slice(0, 120)}`);
  if (urgency !== 'normal') facts.push(`wf.urgency = "${urgency}"`);
  if (secrecy > 0) facts.push(`wf.secrecy = ${secrecy}`);
  const [en, zh] = facts.length > 0 ? [` with ${facts.join(', ')}`, `，${facts.join('，')}`] : ['', ''];
  return { en: `, when ${name}${unit ? ` (${unit})` : ''} starts it${en}`, zh: `（由${unit ?? ''}${name}发起${zh}）` };
}
