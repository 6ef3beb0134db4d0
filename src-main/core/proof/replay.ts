import { dequal } from 'dequal';
import type { Command } from '../command.ts';
import { evaluateForm } from '../fields/form.ts';
import type { Fields } from '../fields/schema.ts';
import { callOf } from '../flow/flow.ts';
import type { Instance } from '../instance.ts';
import { own } from '../names.ts';
import type { Refusal } from '../refusals/refusal.ts';
import { todoIn } from '../scenario/expect.ts';
import type { CommandStep, ScenarioStep } from '../scenario/file.ts';
import { MemoryWorkspace } from '../scenario/memory.ts';
import type { ScenarioSetup } from '../scenario/target.ts';
import { holdingsOf } from '../tree/held.ts';
import { workItems } from '../tree/waits.ts';
import { openVisitsOf } from '../tree/walk.ts';
import { missingKinds } from '../turn/attachments.ts';
import { factsOf } from '../turn/scope.ts';
import type { Stage } from './stage.ts';
import { type Act, pathTo, type State } from './state.ts';

export interface Replayed {
  steps: ScenarioStep[];
  /** What stopped it, at its last act or, if `cutShort`, before. */
  refusal?: Refusal;
  cutShort: boolean;
  /** The values that steered it. */
  values: Fields;
}

/** Writes the way to a state as scenario steps, filling in each form, and plays them on a real workspace to be sure. */
export function replay(stage: Stage, setup: ScenarioSetup, state: State): Replayed {
  const path = pathTo(state);
  const acts = path.flatMap((one) => one.acts);
  const amendments = path.flatMap((one) => one.amendments);
  const workspace = new MemoryWorkspace(setup, stage.world.now, stage.world.directory);
  const steps: ScenarioStep[] = [];
  const values: Fields = Object.assign({}, ...amendments.map(({ fields }) => fields));
  for (const act of acts) {
    const said = amendments.filter((amendment) => amendment.act === act);
    const fields: Fields = Object.assign({}, ...said.map((one) => one.fields));
    const to: Record<string, string[]> = Object.assign({}, ...said.map((one) => one.to));
    const refusal = perform(stage, workspace, steps, act, fields, to);
    if (refusal) return { steps: withExpectation(workspace, steps), refusal, cutShort: act !== acts.at(-1), values };
  }
  return { steps: withExpectation(workspace, steps), cutShort: false, values };
}

function perform(
  stage: Stage,
  workspace: MemoryWorkspace,
  steps: ScenarioStep[],
  { command, status = '', at }: Act,
  decided: Fields,
  to: Record<string, string[]>,
): Refusal | undefined {
  const id = `step-${steps.length}`;
  const instance = workspace.instance(command.instance ?? '');
  const unheardAt = () =>
    workspace.unheard.find((one) => one.command.instance === instance?.id && one.command.action === command.action)
      ?.refusal;
  if (command.action === 'continue') return unheardAt();
  if (command.action === 'deadline') {
    const visit = instance && openVisitsOf(instance, 'task').find((one) => one.visit.status === status)?.visit;
    workspace.advanceTo(Math.max(workspace.now, visit?.deadline?.due ?? at ?? 0) + 1);
    steps.push({ clock: new Date(workspace.now).toISOString() });
    return unheardAt();
  }
  if (!instance) {
    const step = withoutBlanks({
      ...command,
      title: stage.survey((command as Command).flow ?? '').flow.name,
    }) as CommandStep;
    steps.push(step);
    return workspace.submit({ id, ...command } as Command).refusal;
  }

  const { flow } = stage.survey(instance.flow);
  const filled = { ...fillForm(stage, instance, status, decided), ...(command.action === 'answer' && decided) };
  const fields = Object.keys(filled).length > 0 ? filled : undefined;
  if (command.action === 'answer') {
    const visit = openVisitsOf(instance, 'call').find((one) => one.visit.status === status)?.visit.id ?? 0;
    const { refusal } = workspace.submit({ id, action: 'answer', instance: instance.id, visit, fields });
    steps.push(withoutBlanks({ answer: callOf(flow.settings(status))?.name ?? '', fields, refused: refusal?.code }));
    return refusal;
  }

  const { actor, disposal = '' } = command as Command;
  const [only, ...more] = Object.values(to);
  const opinion = flow.disposal(disposal)?.requireOpinion ? (flow.disposal(disposal)?.name ?? disposal) : undefined;
  const sent = {
    actor,
    action: 'send' as const,
    disposal,
    to: only && (more.length > 0 || needsMap(stage, instance, disposal) ? to : only),
    fields,
    opinion,
  };
  const held = [...workspace.rows.values()].flatMap((rows) => holdingsOf(rows.instance, actor, workspace.world()));
  const item = holdingsOf(instance, actor, workspace.world()).find(({ visit }) => visit.status === status)?.item;
  const lacking = missingKinds(flow.settings(status), instance);
  const files = lacking.length > 0 ? lacking.map((kind) => ({ name: `${kind}.txt`, kind })) : undefined;
  const attachments = files?.map((file) => ({ ...file, content: workspace.store(file.name) }));
  const { refusal } = workspace.submit({ id, instance: instance.id, item, ...sent, attachments });
  const step = withoutBlanks({
    ...sent,
    attachments: files,
    at: held.length > 1 ? status : undefined,
    refused: refusal?.code,
  });
  const [start] = steps;
  if (steps.length === 1 && start && 'action' in start && !start.disposal && !refusal)
    steps[0] = { ...start, ...step, action: 'start' };
  else steps.push(step);
  return refusal;
}

/** A plain list does where the disposal leads straight to the status that it is for. */
function needsMap(stage: Stage, instance: Instance, disposal: string): boolean {
  const { flow } = stage.survey(instance.flow);
  const { kind = 'task', nobody, skipRepeat } = flow.settings(flow.disposal(disposal)?.to ?? '');
  return kind !== 'task' || nobody === 'skip' || skipRepeat === true;
}

const withoutBlanks = <Step extends object>(step: Step): Step => JSON.parse(JSON.stringify(step));

const MOST_MENDS = 50;

/** The values that steer, and whatever else the form then needs before it can be sent. */
function fillForm(stage: Stage, instance: Instance, status: string, decided: Fields): Fields {
  const survey = stage.survey(instance.flow);
  const editable = survey.writableAt(status);
  const required = survey.filledAt(status);
  const facts = factsOf({ instance, world: stage.world });
  const typed: Fields = { ...decided };
  const mended = new Set<unknown>();
  while (mended.size < MOST_MENDS) {
    const fields = { ...instance.fields, ...typed };
    const { problems } = evaluateForm(survey.flow, fields, { ...facts, required, editable });
    const cluster = problems.map(({ field }) => survey.clusters.get(field)).find((one) => one && !mended.has(one));
    if (!cluster) break;
    mended.add(cluster);
    const free = cluster.keys.filter((key) => editable.includes(key) && !Object.hasOwn(decided, key));
    const [choice] = stage.valuesFor(
      { ...instance, fields },
      cluster,
      free,
      free.filter((key) => required.includes(key)),
    );
    Object.assign(typed, choice);
  }
  return Object.fromEntries(
    Object.entries(typed).filter(
      ([key, value]) => editable.includes(key) && !dequal(own(instance.fields, key) ?? null, value),
    ),
  );
}

function withExpectation(workspace: MemoryWorkspace, steps: ScenarioStep[]): ScenarioStep[] {
  const instances = [...workspace.rows.values()].map(({ instance }) => instance);
  const [first] = instances;
  if (!first) return steps;
  const todo = todoIn(instances.map((instance) => ({ todo: workItems(instance) })));
  return [...steps, { expect: withoutBlanks({ state: first.state, outcome: first.outcome, todo }) }];
}
