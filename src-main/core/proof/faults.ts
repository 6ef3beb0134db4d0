import { dequal } from 'dequal';
import { loopFlaw } from '../flow/checks/automatic-loop.ts';
import { type Flaw, flaw } from '../flow/checks/check.ts';
import type { Flow } from '../flow/flow.ts';
import type { Refusal } from '../refusals/refusal.ts';
import { MOVES_THAT_NAME_A_LOOP } from '../routing/route.ts';
import type { Words } from '../words.ts';
import type { Options } from './expand.ts';
import type { Outcome } from './moves.ts';
import type { Stage } from './stage.ts';
import { memberOf, type State } from './state.ts';

/** Something that the search came upon, with the state that shows it. */
export interface Fault extends Flaw {
  rule: string;
  severity: 'error' | 'warning';
  flow: string;
  state: State;
  /** How its state's last act is refused. */
  refusal?: Refusal;
}

export function fault(
  rule: string,
  severity: Fault['severity'],
  flow: string,
  { state, refusal }: Pick<Outcome, 'state' | 'refusal'>,
  found: Flaw,
): Fault {
  return { rule, severity, flow, state, refusal, ...found };
}

const uncovered = (flow: string, status: string, shown: Outcome) =>
  fault(
    'uncovered-values',
    'error',
    flow,
    shown,
    flaw({ status }, 'has no disposal whose condition holds', '没有任何处理的条件成立'),
  );

const FINDS_NOBODY = ['nobody', 'no-clerk'];
export const findsNobody = ({ refusal }: Outcome): boolean => FINDS_NOBODY.includes(refusal?.code ?? '');

/** What is wrong with the things that one holder, or the engine, can do at a leaf. */
export function faultsIn(stage: Stage, state: State, options: Options): Fault[] {
  const outcomes = options.ways.flatMap((way) => way.outcomes);
  const ofValues = outcomes.flatMap((outcome) => valueFault(stage, outcome) ?? []);
  const votes = outcomes.flatMap((outcome) =>
    outcome.chosenVotes.map(({ flow, status }) => {
      const en = 'is a vote that does not forbid "choose", so its sender may choose the voters';
      const zh = '是表决，但推送人可以自行挑选表决人，建议在此禁止“选人”';
      return fault('chosen-voters', 'warning', flow, outcome, flaw({ status }, en, zh));
    }),
  );
  const stuck = outcomes.every(({ refusal }) => refusal);
  const blocked = stuck && ofValues.length === 0 ? [deadEnd(stage, state, options, outcomes)] : [];
  return [...ofValues, ...blocked, ...(stuck ? [] : passable(stage, state, options)), ...votes];
}

/** Valid values that no condition covers, that loop, or that give no true or false. */
function valueFault(stage: Stage, outcome: Outcome): Fault | undefined {
  const { refusal, stoppedAt } = outcome;
  if (!refusal || !stoppedAt) return undefined;
  const { flow: key, status, passed, source } = stoppedAt;
  const { flow } = stage.survey(key);
  if (refusal.code === 'no-route') return uncovered(key, status, outcome);
  if (refusal.code === 'automatic-loop') {
    const loop = [...new Set(passed.slice(-MOVES_THAT_NAME_A_LOOP))].sort(
      (a, b) => passed.indexOf(a) - passed.indexOf(b),
    );
    return fault('automatic-loop', 'error', key, outcome, loopFlaw(loop));
  }
  if (refusal.code !== 'condition-error') return undefined;
  const conditioned = flow.file.disposals.filter(({ when }) => when === source);
  const disposal = (conditioned.find(({ from }) => from === status) ?? conditioned[0])?.key;
  const element = disposal === undefined ? { status } : { disposal, status: flow.disposal(disposal)?.from };
  const [en, zh] = [`has a condition, "${source}", that is neither true nor false`, `的条件“${source}”得不出真或假`];
  return fault('undecidable-condition', 'error', key, outcome, flaw(element, en, zh));
}

function causeOf(flow: Flow, outcome: Outcome): Words {
  const { refusal, stoppedAt } = outcome;
  const entered =
    stoppedAt && flow.key === stoppedAt.flow && flow.settings(stoppedAt.status).kind === 'split'
      ? flow.disposalsFrom(stoppedAt.status)[0]?.to
      : stoppedAt?.status;
  if (refusal?.code === 'nobody') return { en: `finds nobody at "${entered}"`, zh: `在“${entered}”找不到办理人` };
  return {
    en: `is refused (${refusal?.message.en.split('. ')[0]})`,
    zh: `被拒绝（${refusal?.message.zh.split('，')[0]}）`,
  };
}

function deadEnd(stage: Stage, state: State, { leaf, holder, lapse, ways }: Options, outcomes: Outcome[]): Fault {
  const { instance } = memberOf(state, leaf.id);
  const { flow } = stage.survey(instance.flow);
  const shown = outcomes.find(findsNobody) ?? outcomes[0] ?? { state };
  const causes = ways.map(({ disposal, outcomes: tried }) => {
    const outcome = tried.find(findsNobody) ?? tried[0];
    const cause = outcome ? causeOf(flow, outcome) : { en: '', zh: '' };
    return disposal
      ? { en: `"${disposal.key}" ${cause.en}`, zh: `“${disposal.key}”${cause.zh}` }
      : { en: `going on ${cause.en}`, zh: `继续流转时${cause.zh}` };
  });
  const [en, zh] = [causes.map((cause) => cause.en).join('; '), causes.map((cause) => cause.zh).join('；')];
  const report = (rule: string, severity: Fault['severity'], enLead: string, zhLead: string) =>
    fault(rule, severity, flow.key, shown, flaw({ status: leaf.visit.status }, `${enLead}: ${en}`, `${zhLead}：${zh}`));
  if (lapse)
    return report('deadline-refused', 'warning', 'has a deadline that cannot be carried out', '的超时处理无法执行');
  if (!holder) return report('dead-end', 'error', 'cannot be left', '无法离开');
  if (instance.state === 'draft' && !instance.origin) {
    const lead = ['cannot be sent on by every starter', '并非每位发起人都能送出'] as const;
    const hasGap = outcomes.every(({ refusal }) => refusal?.code === 'disposal-unavailable') && ways.length > 1;
    return hasGap ? report('uncovered-values', 'error', ...lead) : report('nobody-at-first-send', 'warning', ...lead);
  }
  const name = stage.world.directory.nameOf(holder.person);
  return report('dead-end', 'error', `leaves ${name} with no way forward`, `会使${name}无法继续办理`);
}

/** Faults at a leaf that can be left in some other way. */
function passable(stage: Stage, state: State, { leaf, lapse, ways }: Options): Fault[] {
  const { instance } = memberOf(state, leaf.id);
  const { flow } = stage.survey(instance.flow);
  const { status } = leaf.visit;
  const first = instance.state === 'draft' && !instance.origin;
  const unstaffed = ways.flatMap(({ disposal, outcomes }) => {
    const shown = outcomes.find(findsNobody);
    if (!shown) return [];
    const { en, zh } = causeOf(flow, shown);
    const found = flaw({ status, disposal: disposal?.key }, en, zh);
    // An extension's answer is nobody's to choose, so any answer that strands the document is a dead end.
    if (!disposal) return lapse ? [] : [fault('dead-end', 'error', flow.key, shown, found)];
    return [fault(first ? 'nobody-at-first-send' : 'nobody-later', 'warning', flow.key, shown, found)];
  });
  return [...unstaffed, ...gapBetween(flow, ways, status)];
}

/** Values that a holder can type, which fall between the conditions of their disposals. */
function gapBetween(flow: Flow, ways: Options['ways'], status: string): Fault[] {
  const forward = ways.filter(({ disposal }) => disposal && (disposal.when !== undefined || !disposal.against));
  if (forward.length < 2 || forward.some(({ disposal }) => disposal?.when === undefined)) return [];
  const typed = ({ state }: Outcome) => Object.assign({}, ...state.amendments.map(({ fields }) => fields));
  const agree = (a: Record<string, unknown>, b: Record<string, unknown>) =>
    Object.keys(a).every((key) => !(key in b) || dequal(a[key], b[key]));
  const offered = forward
    .flatMap(({ outcomes }) => outcomes.filter(({ refusal }) => refusal?.code !== 'disposal-unavailable'))
    .map(typed);
  const gap = forward[0]?.outcomes.find(
    (outcome) => Object.keys(typed(outcome)).length > 0 && !offered.some((values) => agree(values, typed(outcome))),
  );
  return gap ? [uncovered(flow.key, status, gap)] : [];
}
