import { LIMITS } from '../../core/limits.ts';
import { FALSE, TRUE, unlessTrue } from '../convert/feel.ts';
import { brief } from '../convert/report.ts';
import { type Box, type Effect, Sketch, type Way } from '../convert/sketch.ts';
import { keyFrom } from '../convert/variables.ts';
import type { XmlElement } from '../convert/xml.ts';
import { Code, everyGuard, type Guard, type Place } from './code.ts';
import { builtInOf, Descriptor, isJira, resultsOf, validatorsOf } from './descriptor.ts';
import { remarkOnLeftovers, remarkOnUndrawn, remarkOnUnused } from './leftovers.ts';
import { oneOrList, staff, startersOf } from './people.ts';
import { STEP_NAMES, StepFields } from './step-fields.ts';

/** A step as a status. One whose actions test its label gets a status for each label, so that the drawing shows it. */
interface Stage {
  entry: string;
  box: Box;
  label?: string;
  /** Some result gives it an owner. */
  owned: boolean;
  guards: Guard[];
  step: string;
}

class Workflow {
  readonly sketch: Sketch;
  readonly #descriptor: Descriptor;
  readonly #fields: StepFields;
  readonly #jira: boolean;
  readonly #keepsOldStatus: boolean;
  readonly #stages = new Map<string, Stage>();
  readonly #shared = new Map<string, string>();
  /** The actions, results, splits and joins that are in the flow. */
  readonly #drawn = new Set<XmlElement>();
  readonly #pending: (() => void)[] = [];

  constructor(root: XmlElement, name: string) {
    const elements = root.descendants();
    const names = elements.map((element) => element.get('name'));
    this.#descriptor = new Descriptor(root);
    this.sketch = new Sketch(keyFrom(name, 'workflow'), name || 'workflow', names);
    this.#fields = new StepFields(this.sketch, this.#descriptor);
    this.#jira = isJira(root);
    this.#keepsOldStatus = elements.some((one) => !/^(Finished|null)$/.test(one.get('old-status') ?? 'null'));
  }

  draw(): void {
    const { sketch } = this;
    const { root, initial, steps, splits, joins } = this.#descriptor;
    const description = root.all('meta').find((meta) => meta.get('name')?.endsWith('description'))?.text;
    sketch.description = brief(description ?? '', LIMITS.title) || undefined;
    const start = sketch.add({ key: 'start', name: sketch.say('Start', '开始'), kind: 'start' });
    const guards = initial.flatMap((action) => this.#offer(start.key, action, {}) ?? []);
    start.starters = startersOf(guards);
    for (const draw of this.#pending) draw();
    for (const { box, guards, owned, step } of this.#stages.values())
      staff(sketch, box, guards, owned ? this.#fields.owner(step) : undefined);
    const used = Map.groupBy(this.#stages.values(), ({ step }) => step);
    for (const { box, label } of [...used.values()].filter(({ length }) => length > 1).flat())
      if (label) box.name = brief(`${box.name} · ${label}`);
    for (const [id, step] of steps)
      if (!used.has(id)) sketch.add({ key: STEP_NAMES.status(id), name: step.get('name'), line: step.line });
    const reached = [...steps].flatMap(([id, step]) => (used.has(id) ? this.#descriptor.actionsOf(step) : []));
    const offered = [...initial, ...this.#descriptor.global, ...root.all('common-actions', 'action'), ...reached];
    remarkOnUndrawn(sketch, offered, this.#drawn);
    remarkOnUnused(
      sketch,
      [...splits.values(), ...joins.values()].filter((one) => !this.#drawn.has(one)),
    );
    remarkOnLeftovers(sketch, root);
  }

  #code(place: Place): Code {
    return new Code(this.sketch, this.#fields, place);
  }

  /** Draws an action from a status, and gives its guard; nothing if it can never be taken there. */
  #offer(from: string, action: XmlElement, place: Place, automatic = false): Guard | undefined {
    const { sketch } = this;
    const { step } = place;
    const { root, steps } = this.#descriptor;
    const code = this.#code(place);
    const id = action.get('id');
    const results = action.is('finish') ? resultsOf(action).slice(-1) : resultsOf(action);
    if (step === undefined && results.some((result) => result.get('step') === '-1')) return undefined;
    const tests = [
      ...(step === undefined ? [] : root.all('global-conditions', 'conditions')),
      ...action.all('restrict-to', 'conditions'),
      ...validatorsOf(action),
      ...(results.length === 1 ? results.flatMap(validatorsOf) : []),
    ];
    const guard = everyGuard(tests.map((test) => code.guard(test)));
    if (guard.feel === FALSE) return undefined;
    const way: Way = {
      key: `${automatic ? 'auto' : 'action'}${id}`,
      name: action.get('name'),
      when: unlessTrue(automatic ? guard.feel : guard.rest),
      allowed: automatic || !guard.who ? undefined : oneOrList(guard.who),
    };
    const before = [...code.effects(steps.get(step ?? ''), 'post'), ...code.effects(action, 'pre')];
    const follow = (origin: string, leaving: Way, result: XmlElement, earlier: Effect[]) => {
      this.#drawn.add(action).add(result);
      const pre = [...earlier, ...code.effects(result, 'pre')];
      const [to, moving] = this.#move(result, place, code, action.is('finish'));
      sketch.link(origin, to, leaving, [
        ...pre,
        ...moving,
        ...code.effects(result, 'post'),
        ...code.effects(action, 'post'),
      ]);
    };

    const judged = results.map((result) => ({ result, when: code.guard(result.first('conditions')).feel }));
    const possible = judged
      .slice(0, judged.findIndex(({ when }) => when === TRUE) + 1)
      .filter(({ when }) => when !== FALSE);
    const [only] = possible;
    if (only && possible.length === 1 && (results.length === 1 || validatorsOf(only.result).length === 0)) {
      follow(from, way, only.result, before);
      return guard;
    }
    const choice = sketch.add({ key: `result${id}`, name: `${action.get('name') ?? id}?`, kind: 'auto' });
    sketch.link(from, choice.key, way, before);
    for (const { result, when } of possible) {
      const valid = code.validity(result);
      const checked =
        valid === TRUE ? choice : sketch.add({ key: 'validate', name: sketch.say('Check', '校验'), kind: 'auto' });
      if (checked !== choice) sketch.link(choice.key, checked.key, { when: unlessTrue(when) });
      follow(checked.key, { when: unlessTrue(checked === choice ? when : valid) }, result, []);
    }
    return guard;
  }

  /** Where a result leads, and what is set on the way. */
  #move(result: XmlElement, place: Place, code: Code, finishes = false): [string, Effect[]] {
    const { sketch } = this;
    const fields = this.#fields;
    const [split, join] = [result.get('split'), result.get('join')];
    const step = result.get('step') === '-1' ? place.step : result.get('step');
    const closing: Effect[] = [];
    if (place.step !== undefined) {
      const label = code.text(result, 'old-status');
      if (this.#keepsOldStatus) closing.push([fields.closedAs(), label]);
      if (fields.isParallel(place.step) && step !== place.step) closing.push([fields.label(place.step), label]);
    }
    const end = (): Box => ({ key: 'finished', name: sketch.say('Finished', '结束'), kind: 'end', terminates: true });
    if (finishes) return [this.#once('finished', end), closing];
    if (split) return [this.#split(split, result, place), closing];
    if (join) return [this.#join(join, result, place), closing];

    const definition = this.#descriptor.steps.get(step ?? '');
    if (step === undefined || !definition) return [this.#missing('step', step, result), closing];
    const stage = this.#stage(step, definition, result, code);
    const owner = code.text(result, 'owner', 'person');
    const label = code.text(result, 'status');
    stage.owned ||= owner !== 'null';
    const opening: Effect[] = [
      ...(this.#jira && label === 'null' ? [] : [[fields.label(step), label] satisfies Effect]),
      ...(this.#jira && owner === 'null' ? [] : [[fields.owner(step), owner] satisfies Effect]),
      ...(owner === 'null' ? [] : fields.remembering(step).map((field): Effect => [field, fields.owner(step)])),
    ];
    return [stage.entry, [...closing, ...opening, ...this.#code({ step }).effects(definition, 'pre')]];
  }

  #once(id: string, box: () => Box, draw?: (key: string) => void): string {
    const known = this.#shared.get(id);
    if (known) return known;
    const { key } = this.sketch.add(box());
    this.#shared.set(id, key);
    this.#pending.push(() => draw?.(key));
    return key;
  }

  #missing(kind: string, id: string | undefined, { line }: XmlElement): string {
    this.sketch.remark(
      'manual',
      line,
      `A result leads to ${kind} ${id}, which is not defined. It ends the document instead.`,
      `有结果通向未定义的 ${kind} ${id}，现改为结束。`,
    );
    return this.#once(`${kind}${id}`, () => ({ key: keyFrom(`${kind}${id}`, kind), kind: 'end' }));
  }

  /** The results of a split or a join, which have functions and validators of their own. */
  #branch(from: string, result: XmlElement, place: Place): void {
    const code = this.#code(place);
    const valid = code.validity(result);
    const pre = code.effects(result, 'pre');
    const same = result.get('step') === '-1';
    const [to, moving] = this.#move(result, same ? place : {}, code);
    this.sketch.link(from, to, { when: unlessTrue(valid) }, [...pre, ...moving, ...code.effects(result, 'post')]);
  }

  #split(id: string, result: XmlElement, place: Place): string {
    const split = this.#descriptor.splits.get(id);
    if (!split) return this.#missing('split', id, result);
    this.#drawn.add(split);
    const branches = split.all('unconditional-result');
    const own = branches.some((branch) => branch.get('step') === '-1') ? place.step : '';
    const name = `${this.sketch.say('Split', '分流')} ${id}`;
    return this.#once(
      `split${id} ${own}`,
      () => ({ key: `split${id}`, name, kind: 'split', line: split.line }),
      (key) => {
        for (const branch of branches) this.#branch(key, branch, place);
      },
    );
  }

  #join(id: string, result: XmlElement, place: Place): string {
    const join = this.#descriptor.joins.get(id);
    const onward = join?.first('unconditional-result');
    if (!join || !onward) return this.#missing('join', id, result);
    this.#drawn.add(join);
    const box = (): Box => {
      const when = this.#code(place).guard(join.first('conditions')).feel;
      const name = `${this.sketch.say('Join', '合流')} ${id}`;
      return { key: `join${id}`, name, kind: 'join', wait: when === TRUE ? 'any' : { when }, line: join.line };
    };
    return this.#once(`join${id}`, box, (key) => this.#branch(key, onward, place));
  }

  #stage(step: string, definition: XmlElement, result: XmlElement, code: Code): Stage {
    const { sketch } = this;
    const { global, root } = this.#descriptor;
    const own = this.#descriptor.actionsOf(definition);
    const actions = own.length > 0 || this.#jira ? [...global, ...own] : [];
    const testsLabel = [...actions, ...root.all('global-conditions')]
      .flatMap((action) => action.descendants('condition'))
      .some((condition) => builtInOf(condition) === 'StatusCondition');
    const given = result.get('status');
    const label = actions.length > 0 && testsLabel && !given?.includes('${') ? given : undefined;
    const deadline = code.deadline(result);
    const id = JSON.stringify([step, label, deadline]);
    const known = this.#stages.get(id);
    if (known) return known;

    const name = definition.get('name') ?? step;
    const box = { key: STEP_NAMES.status(step, label), name, line: definition.line };
    const place = { step, label };
    const automatic = actions.filter((action) => action.is('auto'));
    const task = sketch.add(actions.length > 0 ? { ...box, deadline } : { ...box, kind: 'end' });
    const gate = automatic.length > 0 && sketch.add({ key: `auto_${box.key}`, name, kind: 'auto', joint: true });
    const stage: Stage = { entry: (gate || task).key, box: task, label, owned: false, guards: [], step };
    this.#stages.set(id, stage);
    this.#pending.push(() => {
      if (gate && automatic.some((action) => this.#offer(gate.key, action, place, true)?.feel === TRUE)) {
        gate.joint = false;
        sketch.boxes.delete(task.key);
        return;
      }
      if (gate) sketch.link(gate.key, task.key);
      stage.guards = actions.flatMap((action) => this.#offer(task.key, action, place) ?? []);
    });
    return stage;
  }
}

export function sketchWorkflow(root: XmlElement, name: string): Sketch {
  const workflow = new Workflow(root, name);
  workflow.draw();
  return workflow.sketch;
}
