import { callOf } from '../../../src-main/core/flow/flow.ts';
import type { Refusal } from '../../../src-main/core/refusals/refusal.ts';
import { type CopiedDocument, rowsOfCopies } from '../../../src-main/core/scenario/copy.ts';
import type { ScenarioStep } from '../../../src-main/core/scenario/file.ts';
import { MemoryWorkspace, targetOf } from '../../../src-main/core/scenario/memory.ts';
import { type Failure, failureAt } from '../../../src-main/core/scenario/run.ts';
import type { Observed, ScenarioSetup } from '../../../src-main/core/scenario/target.ts';
import { Walk } from '../../../src-main/core/scenario/walk.ts';
import { openVisitsOf } from '../../../src-main/core/tree/walk.ts';
import { viewDocument } from '../../../src-main/core/view/document.ts';
import type { DocumentView, Viewer } from '../../../src-main/core/view/types.ts';

/** What a walk begins with. */
export interface Stage {
  setup: ScenarioSetup;
  clock: number;
  /** A live family, whose copy it holds. */
  copied?: CopiedDocument[];
}

/** What became of a step. One that a scenario marks `refused` has a refusal and no failure. */
export interface Outcome {
  refusal?: Refusal;
  failure?: Failure;
}

export interface WaitingCall {
  name: string;
  status: string;
  /** The fields that the extension may set. */
  receive?: string[];
}

/** A workspace in memory that changes only by scenario steps, so that whatever is done in it can be played again. */
export class Sandbox {
  readonly workspace: MemoryWorkspace;
  readonly walk: Walk;
  readonly taken: (Outcome & { step: ScenarioStep })[] = [];
  #refusal?: Refusal;

  constructor({ setup, clock, copied = [] }: Stage) {
    this.workspace = new MemoryWorkspace(setup, clock);
    const copies = rowsOfCopies(copied);
    for (const rows of copies) this.workspace.rows.set(rows.instance.id, rows);
    const target = targetOf(this.workspace);
    const noting = <Result extends object>(result: Result) => {
      this.#refusal = (result as Outcome).refusal;
      return result;
    };
    const families = [...new Set(copies.map(({ instance }) => instance.family))];
    this.walk = new Walk(
      setup,
      {
        ...target,
        submit: (...command) => target.submit(...command).then(noting),
        answer: (...call) => target.answer(...call).then(noting),
      },
      clock,
      families,
    );
  }

  /** A step that fails is not kept. */
  async take(step: ScenarioStep): Promise<Outcome> {
    this.#refusal = undefined;
    const mismatch = await this.walk.take(step);
    const outcome = { refusal: this.#refusal, failure: mismatch && failureAt(this.taken.length, mismatch) };
    if (!mismatch) this.taken.push({ step, ...outcome });
    return outcome;
  }

  /** Up to the first step that fails, whose outcome it gives. */
  async play(steps: readonly ScenarioStep[]): Promise<Outcome | undefined> {
    for (const step of steps) {
      const outcome = await this.take(step);
      if (outcome.failure) return outcome;
    }
    return undefined;
  }

  flowOf({ flow, version }: { flow: string; version: number }) {
    return this.workspace.world().flow(flow, version);
  }

  /** By default, all of it. */
  view(id: string, viewer: Viewer = { admin: true }): DocumentView | undefined {
    const rows = this.workspace.rows.get(id);
    return rows && viewDocument(rows.instance, [...rows.steps], rows.mail, viewer, this.workspace.world());
  }

  callsOf({ instance }: Observed): WaitingCall[] {
    const flow = this.flowOf(instance);
    return openVisitsOf(instance, 'call').flatMap(({ visit: { status } }) => {
      const call = flow && callOf(flow.settings(status));
      return call ? [{ ...call, status }] : [];
    });
  }

  /** The next reminder or expiry. */
  nextAlarm(): number | undefined {
    const alarms = [...this.workspace.rows.values()].flatMap(({ deadlines }) => [...deadlines.values()]);
    return alarms.sort((a, b) => a - b)[0];
  }
}
