import { STANDING } from '../../core/decision.ts';
import { callersOf } from '../../core/imported.ts';
import { hasEnded, type Instance } from '../../core/instance.ts';
import { deadlinesOf, isWaitingOn, partId, workItems } from '../../core/tree/waits.ts';
import { openVisits } from '../../core/tree/walk.ts';
import type { Stored } from './page.ts';
import { differences, type Finding, type History } from './problem.ts';

const HEADING = [
  'state',
  'outcome',
  'title',
  'urgency',
  'secrecy',
  'documentNumber',
  'businessKey',
  'revision',
] as const;
const SENDING = new Set(['send', 'return', 'reply']);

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
      yield [2, `at "${visit.status}" it waits for a call or a continuation that is not in the queue`];
    }
  }
  const rows = new Set(T_Deadline.map(({ visit }) => visit));
  const named = ({ visit, at }: { visit: number; at: number }) => `visit ${visit} at ${new Date(at).toISOString()}`;
  const unfired = deadlinesOf(instance).filter(({ visit }) => rows.has(visit) || !isQueued(visit, true));
  for (const message of differences(unfired.map(named), T_Deadline.map(named), 'the deadline table')) {
    yield [hasEnded(instance) ? 3 : 2, message];
  }
}

function* lists({ instance, steps }: History, { row, T_WorkItem, T_Participant }: Stored): Generator<Finding> {
  for (const column of HEADING) {
    if ((instance[column] ?? null) !== row[column]) yield [4, `its listed ${column} is not its own`];
  }
  const named = ({ number, person, status }: { number: number; person: string; status: string }) =>
    `${partId(instance, number)} (${person} at "${status}")`;
  for (const message of differences(workItems(instance).map(named), T_WorkItem.map(named), 'the to-do table')) {
    yield [hasEnded(instance) ? 3 : 4, message];
  }

  const doers = T_Participant.filter(({ standing }) => standing === STANDING.sent).map(({ person }) => person);
  const senders = steps.flatMap(({ entry: { action, actor, onBehalfOf, disposal, imported } }) => {
    const sent = SENDING.has(action) || (action === 'start' && disposal !== undefined);
    return sent ? [actor, onBehalfOf?.id].filter((person) => person !== undefined) : callersOf(imported);
  });
  for (const message of differences(senders, doers, 'the doing table')) yield [4, message];
  const endedAt = hasEnded(instance) ? instance.endedAt : null;
  if ([row, ...T_Participant].some((one) => one.endedAt !== endedAt)) {
    yield [4, `it is listed as ${endedAt === null ? 'done, but has not ended' : 'doing, but has ended'}`];
  }
}

function* log({ instance, steps }: History, { T_Number }: Stored): Generator<Finding> {
  const all = Array.from({ length: instance.revision }, (_, index) => `step ${index + 1}`);
  for (const message of differences(
    all,
    steps.map(({ entry }) => `step ${entry.step}`),
    'the log',
  ))
    yield [5, message];
  const { documentNumber } = instance;
  const registered = T_Number.map(({ text }) => text);
  for (const message of differences(documentNumber ? [documentNumber] : [], registered, 'the register'))
    yield [5, message];
  if (registered.length > 1) yield [5, `it has ${registered.length} document numbers`];
}

/** Where the tables that follow from an instance disagree with it. */
export const instanceFindings = (history: History, stored: Stored): Finding[] => [
  ...waits(history.instance, stored),
  ...lists(history, stored),
  ...log(history, stored),
];
