import type { Command } from '../command.ts';
import { STANDING } from '../decision.ts';
import { newInstance, openDraft } from '../family/open.ts';
import { callersOf, type Imported, type ImportedStep, peopleOf } from '../imported.ts';
import { type Acting, type Branch, hasEnded, type SplitVisit, type TaskVisit } from '../instance.ts';
import { refuse } from '../refusals/refusal.ts';
import { candidatesOf } from '../routing/candidates.ts';
import { choose } from '../routing/choosing.ts';
import { seat } from '../statuses/task.ts';
import { below, rootOf, type Site } from '../tree/walk.ts';
import type { Doc } from '../turn/doc.ts';
import { useAdminRights } from '../turn/rights.ts';
import { checkFieldsSize, readFields, writeFields } from '../turn/scope.ts';
import type { Turn } from '../turn/turn.ts';

type OpenStep = ImportedStep & { status: string };

/** Starts a document where another system left it. Nothing on the way there is carried out again. */
export function adopt(turn: Turn, command: Command, imported: Imported): Doc {
  const { world } = turn;
  const { steps, state } = imported;
  const flow = turn.flow(command.flow ?? refuse('missing-key', 'flow'));
  const people = peopleOf(imported);
  const starter = { person: people.find((id) => world.directory.person(id)) ?? command.actor };
  const { title = flow.name, businessKey } = command;
  const doc = newInstance(turn, flow, { starter, title, urgency: 'normal', secrecy: 0, businessKey });
  const { instance, entry } = doc;
  const root = rootOf(instance);
  useAdminRights(doc);
  entry.imported = imported;
  writeFields(doc, root, readFields(doc, flow, command.fields ?? {}));
  checkFieldsSize(doc, root);

  const times = steps.flatMap(({ startedAt, finishedAt }) => [startedAt, finishedAt]).filter((at) => at !== undefined);
  instance.startedAt = times.reduce((a, b) => Math.min(a, b), world.now);
  instance.state = state;
  for (const { status, open } of steps) if (status !== undefined && !open) doc.logMove({ status });
  for (const person of [starter.person, ...people]) doc.involve(person, STANDING.held);
  for (const caller of callersOf(imported)) doc.involve(caller, STANDING.sent);

  if (hasEnded(instance)) {
    instance.endedAt = times.reduce((a, b) => Math.max(a, b), instance.startedAt);
    if (state === 'completed') instance.outcome = 'done';
  } else if (state === 'draft') {
    openDraft(doc);
  } else {
    const open = steps.filter((step): step is OpenStep => step.open && step.status !== undefined);
    place(doc, root, open, { person: callersOf(imported).at(-1) ?? starter.person });
    if (state === 'suspended') instance.suspension = { at: world.now, state: 'running' };
  }
  return doc;
}

/** Puts a branch at its one open step, or at the split that its steps are in. That split's other branches have arrived. */
function place(doc: Doc, site: Site, steps: readonly OpenStep[], sender: Acting): void {
  const { flow } = doc;
  const next = ({ status }: OpenStep) => flow.splitsAround(status)[site.depth];
  const [first, second] = steps;
  const split = first && next(first);
  if (!first || (second && (split === undefined || steps.some((step) => next(step) !== split)))) {
    const names = steps.map(({ status }) => flow.nameOf(status)).join(', ');
    refuse('broken-flow', {
      en: `No split lets these be open together: ${names}.`,
      zh: `没有分流能让这些状态同时进行：${names}。`,
    });
  }
  if (split === undefined) {
    hold(doc, site, first, sender);
    return;
  }
  const inner = Map.groupBy(steps, (step) => flow.splitsAround(step.status)[site.depth + 1] ?? step);
  const newBranch = (): Branch => ({ id: doc.nextSerial(), path: { stops: [] } });
  const open = [...inner.values()].map((within) => ({ within, branch: newBranch() }));
  const arrived = flow
    .disposalsFrom(split)
    .slice(open.length)
    .map(() => ({ ...newBranch(), arrival: { step: doc.step, order: doc.nextSerial(), sender: sender.person } }));
  const branches = [...arrived, ...open.map(({ branch }) => branch)];
  const visit: SplitVisit = { ...doc.newVisit(split, sender), kind: 'split', branches };
  site.branch.at = visit;
  doc.logMove({ status: split });
  for (const { within, branch } of open) place(doc, below(site, visit, branch), within, sender);
}

function hold(doc: Doc, site: Site, { status, startedAt, dueAt }: OpenStep, sender: Acting): void {
  const { flow, world } = doc;
  const { mode = 'any', deadline } = flow.statusOf('task', status);
  const holders = choose(doc, status, candidatesOf(doc, site, status, undefined, sender), undefined);
  if (holders.length === 0) refuse('nobody', flow.nameOf(status));
  const since = startedAt ?? world.now;
  const visit: TaskVisit = { ...doc.newVisit(status, sender), since, kind: 'task', mode, seats: [] };
  if (dueAt !== undefined) visit.deadline = { from: since, due: dueAt, next: deadline && dueAt, extended: true };
  site.branch.at = visit;
  seat(doc, visit, holders);
  doc.logMove({ status, people: holders.map(({ person }) => person) });
}
