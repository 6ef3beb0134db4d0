import { ORPCError } from '@orpc/client';
import { createContext, use } from 'react';
import { createStore, useStore } from 'zustand';
import type { Command } from '../../../src-main/core/command.ts';
import type { ScenarioStep } from '../../../src-main/core/scenario/file.ts';
import { stepFor } from '../../../src-main/core/scenario/record.ts';
import type { Observed } from '../../../src-main/core/scenario/target.ts';
import { startOffers } from '../../../src-main/core/view/offers.ts';
import { type Outcome, Sandbox, type Stage } from './sandbox.ts';

interface Position {
  stage: Stage;
  /** The steps taken, then those that were rewound and can be taken again. */
  script: ScenarioStep[];
  sandbox: Sandbox;
  /** Why playing stopped short, at the step after the last one taken. */
  stopped?: Outcome;
  documents: Observed[];
  /** Counts plays, each of which makes a new sandbox. */
  round: number;
  actor: string;
  /** The document on show, by its place in `documents`, and the actor's work item there. */
  focus: number;
  item?: string;
}

/** As the engine would fail, so that forms and dialogs show it as they do for a real document. */
function errorOf({ refusal, failure }: Outcome): Error {
  const data = { words: refusal?.message ?? failure?.cause, problems: refusal?.problems };
  return new ORPCError(refusal?.code ?? 'invalid-input', { status: 422, data });
}

/** Stays with the actor while they hold something, and otherwise follows the document. */
function follow(documents: Observed[], { actor, focus, item }: Pick<Position, 'actor' | 'focus' | 'item'>) {
  const held = documents
    .flatMap(({ todo }, index) => todo.map(({ id, person }) => ({ actor: person, focus: index, item: id })))
    .sort((a, b) => Number(b.focus === focus) - Number(a.focus === focus));
  const kept = held.find((one) => one.item === item);
  if (kept) return { ...kept, actor };
  return (
    held.find((one) => one.actor === actor) ??
    held[0] ?? { actor, focus: documents[focus] ? focus : 0, item: undefined }
  );
}

/** After `wanted`, ordinary staff come first: most flows find nobody to approve what the top of the tree starts. */
function starterIn({ workspace }: Sandbox, flowKey: string, wanted: string): string {
  const { directory } = workspace;
  const flow = workspace.world().flow(flowKey);
  const managers = new Set(directory.people.map(({ manager }) => manager));
  const staff = directory.people.filter(({ id, manager }) => manager && !managers.has(id));
  const people = [wanted, ...[...staff, ...directory.people].map(({ id }) => id)];
  return (flow && people.find((id) => startOffers(id, workspace, [flow]).length > 0)) ?? people[1] ?? '';
}

export function createStepping(flowKey: string, first: Stage, person: string) {
  const sandbox = new Sandbox(first);
  const store = createStore<Position>(() => ({
    stage: first,
    script: [],
    sandbox,
    documents: [],
    round: 0,
    actor: person,
    focus: 0,
  }));
  const { getState, setState } = store;

  /** Begins again, and takes the first `length` steps of the script. */
  async function play(stage: Stage, script: ScenarioStep[], length = script.length): Promise<void> {
    const sandbox = new Sandbox(stage);
    const stopped = await sandbox.play(script.slice(0, length));
    const documents = await sandbox.walk.documents();
    const { actor, focus, round } = getState();
    const last = sandbox.taken.at(-1);
    const refused = last?.refusal && 'actor' in last.step ? last.step.actor : undefined;
    const next = follow(documents, {
      actor: refused ?? (documents.length > 0 ? actor : starterIn(sandbox, flowKey, actor)),
      focus,
    });
    setState({ stage, script, sandbox, stopped, documents, round: round + 1, ...next });
  }

  /** Forgets the steps that were rewound. */
  async function take(step: ScenarioStep): Promise<void> {
    const { sandbox, ...before } = getState();
    const outcome = await sandbox.take(step);
    if (outcome.failure) throw errorOf(outcome);
    const documents = await sandbox.walk.documents();
    const starts = 'action' in step && step.action === 'start';
    const next = follow(documents, starts ? { actor: before.actor, focus: before.documents.length } : before);
    setState({ script: sandbox.taken.map((one) => one.step), stopped: undefined, documents, ...next });
  }

  return {
    flowKey,
    store,
    /** What has been attached, by name. A scenario keeps only the names. */
    uploads: new Map<string, Blob>(),
    play,
    take,
    submit: async (command: Command) => take(await stepFor(getState().sandbox.walk, command)),
    rewind: (length: number) => play(getState().stage, getState().script, length),
    look: (at: Partial<Pick<Position, 'actor' | 'focus' | 'item'>>) => setState({ item: undefined, ...at }),
  };
}

export type Stepping = ReturnType<typeof createStepping>;

export const SteppingContext = createContext<Stepping | undefined>(undefined);

export function useStepping() {
  const stepping = use(SteppingContext);
  if (!stepping) throw new Error('A part of the stepper was drawn outside it');
  return { ...stepping, ...useStore(stepping.store) };
}
