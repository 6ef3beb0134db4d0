import { reachableFrom } from '../../core/graph.ts';
import type { Sketch } from '../convert/sketch.ts';
import { keyFrom } from '../convert/variables.ts';
import { argumentOf, builtInOf, type Descriptor, resultsOf } from './descriptor.ts';

/** How a converted flow names what OSWorkflow kept for a step. Importing live data finds its places by these. */
export const STEP_NAMES = {
  status: (step: string, label?: string) => `step${step}${label ? `_${keyFrom(label, 'label')}` : ''}`,
  label: (step?: string) => (step === undefined ? 'stepStatus' : `step${step}Status`),
  owner: (step?: string) => (step === undefined ? 'stepOwner' : `step${step}Owner`),
  closedAs: 'previousStatus',
  recentOwner: (steps: readonly string[]) => `recentOwner_${steps.join('_')}`,
};

export const stepsIn = (list = ''): string[] => list.match(/\d+/g) ?? [];

/** The fields that hold a step's label and owner. Steps that can be open together each have their own. */
export class StepFields {
  readonly #sketch: Sketch;
  readonly #descriptor: Descriptor;
  readonly #parallel: Set<string>;
  readonly #recent: string[][];

  constructor(sketch: Sketch, descriptor: Descriptor) {
    this.#sketch = sketch;
    this.#descriptor = descriptor;
    const { root, steps } = descriptor;
    const branches = root.all('splits', 'split').map((split) => split.all('unconditional-result'));
    const first = branches.filter(({ length }) => length > 1).flat();
    const next = (id: string) => {
      const step = steps.get(id);
      return (step ? descriptor.actionsOf(step) : []).flatMap(resultsOf).flatMap((result) => result.get('step') ?? []);
    };
    const joined = root.all('joins', 'join').flatMap((join) => join.descendants('arg'));
    this.#parallel = reachableFrom(
      first.flatMap((result) => result.get('step') ?? []),
      next,
    ).union(new Set(joined.flatMap(({ text }) => stepsIn(text.match(/getStep\(\s*\d+/g)?.join()))));
    this.#recent = root
      .descendants('function')
      .filter((one) => builtInOf(one) === 'MostRecentOwner')
      .map((one) => stepsIn(argumentOf(one, 'stepId')));
  }

  isParallel(step: string): boolean {
    return this.#parallel.has(step);
  }

  label(step: string): string {
    return this.#declare(STEP_NAMES.label, step, 'Status', '步骤状态');
  }

  owner(step: string): string {
    return this.#declare(STEP_NAMES.owner, step, 'Owner', '步骤所有者');
  }

  closedAs(): string {
    return this.#declare(() => STEP_NAMES.closedAs, undefined, 'Previous step closed as', '上一步结束状态');
  }

  recentOwner(steps: readonly string[]): string {
    const names = steps.map((step) => this.#nameOf(step)).join(', ');
    return this.#declare(
      () => STEP_NAMES.recentOwner(steps),
      undefined,
      `Latest owner: ${names}`,
      `最近所有者：${names}`,
    );
  }

  /** The fields that remember this step's owner for `MostRecentOwner`. */
  remembering(step: string): string[] {
    return [...new Set(this.#recent.filter((steps) => steps.includes(step)).map((steps) => this.recentOwner(steps)))];
  }

  #nameOf(step: string): string {
    return this.#descriptor.steps.get(step)?.get('name')?.slice(0, 40) ?? step;
  }

  #declare(keyOf: (step?: string) => string, step: string | undefined, en: string, zh: string): string {
    const sketch = this.#sketch;
    const own = step !== undefined && this.isParallel(step) ? step : undefined;
    const label = `${sketch.say(en, zh)}${own === undefined ? '' : ` (${this.#nameOf(own)})`}`.slice(0, 200);
    return sketch.variables.declare(keyOf(own), 'text', { label, section: sketch.say('Step', '步骤') });
  }
}
