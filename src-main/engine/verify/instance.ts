import { STANDING } from '../../core/decision.ts';
import { callersOf } from '../../core/imported.ts';
import { hasEnded, type Instance } from '../../core/instance.ts';
import { deadlinesOf, isWaitingOn, partId, workItems } from '../../core/tree/waits.ts';
import { openVisits } from '../../core/tree/walk.ts';
import type { Words } from '../../core/words.ts';
import type { Stored } from './page.ts';
import { differences, type Finding, type History } from './problem.ts';

const HEADING = [
  ['state', '状态'],
  ['outcome', '结果'],
  ['title', '标题'],
  ['urgency', '紧急程度'],
  ['secrecy', '密级'],
  ['documentNumber', '文号'],
  ['businessKey', '业务主键'],
  ['revision', '修订号'],
] as const;
const SENDING = new Set(['send', 'return', 'reply']);

const verbatim = (text: string): Words => ({ en: text, zh: text });

/** A call, a continuation or a deadline that nothing will bring about leaves its instance waiting for ever. */
function* waits(instance: Instance, { T_Queue, T_Capture, T_Deadline }: Stored): Generator<Finding> {
  const queued = [...T_Queue, ...T_Capture].map(({ kind, body }) => {
    const { command, visit } = JSON.parse(body);
    return { isDeadline: command?.action === 'deadline', visit: kind === 'command' ? command.visit : visit };
  });
  const isQueued = (visit: number, isDeadline: boolean) =>
    queued.some((one) => one.visit === visit && one.isDeadline === isDeadline);
  for (const { visit } of openVisits(instance)) {
    if (visit.kind !== 'task' && isWaitingOn(instance, visit.id) && !isQueued(visit.id, false)) {
      yield [
        2,
        {
          en: `at "${visit.status}" it waits for a call or a continuation that is not in the queue`,
          zh: `在“${visit.status}”等待的调用或后续步骤不在队列中`,
        },
      ];
    }
  }
  const rows = new Set(T_Deadline.map(({ visit }) => visit));
  const named = ({ visit, at }: { visit: number; at: number }) => {
    const time = new Date(at).toISOString();
    return { en: `visit ${visit} at ${time}`, zh: `第 ${visit} 次停留的时限 ${time}` };
  };
  const unfired = deadlinesOf(instance).filter(({ visit }) => rows.has(visit) || !isQueued(visit, true));
  for (const words of differences(unfired.map(named), T_Deadline.map(named), {
    en: 'the deadline table',
    zh: '时限表',
  })) {
    yield [hasEnded(instance) ? 3 : 2, words];
  }
}

function* lists({ instance, steps }: History, { row, T_WorkItem, T_Participant }: Stored): Generator<Finding> {
  for (const [column, zh] of HEADING) {
    if ((instance[column] ?? null) !== row[column])
      yield [4, { en: `its listed ${column} is not its own`, zh: `列表中的${zh}与实例本身不符` }];
  }
  const named = ({ number, person, status }: { number: number; person: string; status: string }) => ({
    en: `${partId(instance, number)} (${person} at "${status}")`,
    zh: `${partId(instance, number)}（${person}，在“${status}”）`,
  });
  for (const words of differences(workItems(instance).map(named), T_WorkItem.map(named), {
    en: 'the to-do table',
    zh: '待办表',
  })) {
    yield [hasEnded(instance) ? 3 : 4, words];
  }

  const doers = T_Participant.filter(({ standing }) => standing === STANDING.sent).map(({ person }) => person);
  const senders = steps.flatMap(({ entry: { action, actor, onBehalfOf, disposal, imported } }) => {
    const sent = SENDING.has(action) || (action === 'start' && disposal !== undefined);
    return sent ? [actor, onBehalfOf?.id].filter((person) => person !== undefined) : callersOf(imported);
  });
  for (const words of differences(senders.map(verbatim), doers.map(verbatim), { en: 'the doing table', zh: '在办表' }))
    yield [4, words];
  const endedAt = hasEnded(instance) ? instance.endedAt : null;
  if ([row, ...T_Participant].some((one) => one.endedAt !== endedAt)) {
    yield [
      4,
      {
        en: `it is listed as ${endedAt === null ? 'done, but has not ended' : 'doing, but has ended'}`,
        zh: endedAt === null ? '列为已办结，却尚未结束' : '列为在办，却已经结束',
      },
    ];
  }
}

function* log({ instance, steps }: History, { T_Number }: Stored): Generator<Finding> {
  const named = (step: number) => ({ en: `step ${step}`, zh: `第 ${step} 步` });
  const all = Array.from({ length: instance.revision }, (_, index) => named(index + 1));
  for (const words of differences(
    all,
    steps.map(({ entry }) => named(entry.step)),
    { en: 'the log', zh: '日志' },
  ))
    yield [5, words];
  const { documentNumber } = instance;
  const registered = T_Number.map(({ text }) => verbatim(text));
  for (const words of differences(documentNumber ? [verbatim(documentNumber)] : [], registered, {
    en: 'the register',
    zh: '文号登记簿',
  }))
    yield [5, words];
  if (registered.length > 1)
    yield [5, { en: `it has ${registered.length} document numbers`, zh: `有 ${registered.length} 个文号` }];
}

/** Where the tables that follow from an instance disagree with it. */
export const instanceFindings = (history: History, stored: Stored): Finding[] => [
  ...waits(history.instance, stored),
  ...lists(history, stored),
  ...log(history, stored),
];
