import { anyOf, not, TRUE, unlessTrue } from '../convert/feel.ts';
import { brief, unusable } from '../convert/report.ts';
import { type Box, calling, type Effect, Sketch, type Way } from '../convert/sketch.ts';
import { fieldKeyOf, keyFrom } from '../convert/variables.ts';
import { localName, type XmlElement } from '../convert/xml.ts';
import { Code } from './code.ts';
import type { Definitions } from './definitions.ts';
import { afterLast, attachBoundaries, definitionOf, errorCodeOf, setTimer } from './events.ts';
import { formOf } from './forms.ts';
import { documentationOf, remarkOnLeftovers } from './leftovers.ts';
import { eachOf, modeOf, Staffing } from './people.ts';

const HUMAN = /^(userTask|manualTask|task|receiveTask)$/;
const AUTOMATIC = /^(serviceTask|scriptTask|sendTask|businessRuleTask)$/;
const NESTED = /^(subProcess|transaction|adHocSubProcess)$/;
const isNode = ({ name }: XmlElement) => /(Event|Task|Gateway)$|^(task|callActivity)$/.test(name) || NESTED.test(name);

/** A BPMN element as statuses: flows enter at `entry` and leave from `exit`. */
export interface Node {
  element: XmlElement;
  entry: Box;
  exit: Box;
  entering: Effect[];
  leaving: Effect[];
  /** For an element of an embedded sub-process: that sub-process. */
  parent?: Node;
  /** A condition on leaving it that could not be translated. */
  guard?: string;
}

/** One process being drawn as one flow. Embedded sub-processes are drawn in line. */
export class Process {
  readonly sketch: Sketch;
  readonly code: Code;
  readonly definitions: Definitions;
  readonly nodes = new Map<string, Node>();
  readonly #element: XmlElement;
  readonly #starters: Set<string>;
  readonly #flows: XmlElement[] = [];

  constructor(definitions: Definitions, element: XmlElement, key: string, name: string, starter?: string) {
    const all = element.descendants();
    this.definitions = definitions;
    this.#element = element;
    this.sketch = new Sketch(key, name, [name, ...all.map((one) => one.get('name'))]);
    const initiators = element.all('startEvent').map((start) => start.get('initiator'));
    this.#starters = new Set([...initiators, starter, 'initiator', 'INITIATOR'].filter((one) => one !== undefined));
    this.code = new Code(this.sketch, this.#starters);
    definitions.sketches.push(this.sketch);
  }

  draw(): void {
    const { sketch, code } = this;
    const element = this.#element;
    sketch.description = documentationOf(element);
    const [first] = element.all('startEvent');
    const start = sketch.add({
      key: 'start',
      name: sketch.say('Start', '开始'),
      ...(first && this.#boxOf(first)),
      kind: 'start',
    });
    const groups = element.get('candidateStarterGroups')?.split(/\s*,\s*/);
    const people = element.get('candidateStarterUsers')?.split(/\s*,\s*/);
    if (groups ?? people) start.starters = [...(groups ? [{ group: groups }] : []), ...(people ? [{ people }] : [])];
    for (const event of element.all('startEvent'))
      Object.assign(
        start,
        formOf(sketch, event, (name) => this.#starters.has(name)),
      );
    const openings = this.#addNodes(element);
    for (const { entry, entering, element: opening } of openings) {
      const name = openings.length > 1 ? opening.get('name') : sketch.say('Submit', '提交');
      sketch.link(start.key, entry.key, { key: 'submit', name }, [...code.listeners(element, 'entering'), ...entering]);
    }
    const conditions = new Map(this.#flows.map((flow) => [flow, code.condition(flow)]));
    for (const node of this.nodes.values()) this.#staff(node);
    attachBoundaries(this);
    const leaving = Map.groupBy(this.#flows, (flow) => this.#end(flow, 'sourceRef'));
    for (const node of this.nodes.values()) this.#leave(node, leaving.get(node) ?? [], conditions);
  }

  #boxOf(element: XmlElement): Box {
    const key = keyFrom(element.get('id') ?? '', element.name);
    const given = element.get('name');
    const isGateway = element.name.endsWith('Gateway');
    const blank = isGateway ? this.sketch.say('Decision', '判断') : undefined;
    const name = isGateway && /^(Exclusive|Parallel|Inclusive) Gateway$/.test(given ?? '') ? undefined : given;
    const standard = { startEvent: this.sketch.say('Start', '开始'), endEvent: this.sketch.say('End', '结束') }[
      element.name
    ];
    return { key, name: name ?? standard ?? blank, line: element.line, centre: this.definitions.centreOf(element) };
  }

  #end(flow: XmlElement, end: 'sourceRef' | 'targetRef'): Node {
    const id = flow.get(end) ?? '';
    return (
      this.nodes.get(id) ??
      unusable(
        flow.line,
        `a sequence flow's ${end}, "${id}", is not in its process`,
        `顺序流的 ${end}“${id}”不在所属流程中`,
      )
    );
  }

  /** Gives the nodes at which the process or sub-process begins. */
  #addNodes(container: XmlElement, parent?: Node): Node[] {
    remarkOnLeftovers(this.sketch, container);
    const flows = container.all('sequenceFlow');
    for (const flow of flows) this.#flows.push(flow);
    const entering = Map.groupBy(flows, (flow) => flow.get('targetRef'));
    const nodes = container.children.filter(isNode).map((element) => {
      const id = element.get('id') ?? '';
      if (this.nodes.has(id)) unusable(element.line, `duplicate id "${id}"`, `id“${id}”重复`);
      return this.#addNode(element, entering.get(id)?.length ?? 0, parent);
    });
    const starts = nodes.filter(({ element }) => element.name === 'startEvent');
    const isFirst = ({ element }: Node) =>
      !entering.has(element.get('id')) && element.name !== 'boundaryEvent' && !element.is('triggeredByEvent');
    return starts.length > 0 ? starts : nodes.filter(isFirst);
  }

  #addNode(element: XmlElement, ways: number, parent: Node | undefined): Node {
    const { sketch, code } = this;
    const { name: kind, line } = element;
    const box = this.#boxOf(element);
    const title = brief(box.name ?? box.key);
    const joint: Box = { ...box, key: `${box.key}_`, kind: 'auto', joint: true };
    const loop = element.first('multiInstanceLoopCharacteristics');
    const event = definitionOf(element);
    const entering = code.listeners(element, 'entering');
    const leaving = code.listeners(element, 'leaving');
    const add = (entry: Box, exit?: Box): Node => {
      const first = sketch.add(entry);
      const node = { element, entry: first, exit: exit ? sketch.add(exit) : first, entering, leaving, parent };
      this.nodes.set(element.get('id') ?? '', node);
      return node;
    };

    if (HUMAN.test(kind)) {
      const node = add({ ...box, ...formOf(sketch, element, (name) => this.#starters.has(name)) });
      const due = element.get('dueDate');
      if (due) node.entry.deadline = code.deadline(due, line);
      const mode = loop && modeOf(loop);
      Object.assign(node.entry, mode);
      if (loop && !mode)
        return Object.assign(node, { guard: sketch.untranslated(loop.first('completionCondition')?.text ?? '', line) });
      return node;
    }
    if (
      AUTOMATIC.test(kind) ||
      (/^(intermediateThrow|end)Event$/.test(kind) && /^(message|signal|compensate)$/.test(event?.kind ?? ''))
    ) {
      const effects = code.effectsOf(event?.element.get('class') ? event.element : element);
      const [only] = effects;
      if (kind !== 'endEvent' && only && !Array.isArray(only))
        return add({ ...calling(only), ...box, name: box.name ?? only.label });
      entering.push(...effects);
    }
    if (kind === 'callActivity' || (NESTED.test(kind) && loop)) return add({ ...box, ...this.#subflow(element, box) });
    if (NESTED.test(kind)) {
      const after = { key: `${box.key}_done`, name: box.name, joint: true };
      const node = add({ ...joint, centre: undefined }, { ...after, kind: 'auto' });
      sketch.link(sketch.add({ ...after, key: `${node.exit.key}_all`, kind: 'join' }).key, node.exit.key);
      const openings = this.#addNodes(element, node);
      if (openings.length > 1) node.entry.kind = 'split';
      for (const opening of openings) sketch.link(node.entry.key, opening.entry.key, {}, opening.entering);
      if (openings.length === 0) sketch.link(node.entry.key, node.exit.key);
      return node;
    }
    if (/^(parallel|inclusive|complex)Gateway$/.test(kind)) {
      const named = (en: string, zh: string) =>
        box.name === sketch.say('Decision', '判断') ? sketch.say(en, zh) : box.name;
      const split: Box = { ...box, name: named('Split', '分流'), kind: 'split', joint: true };
      if (ways < 2) return add(split);
      const node = add({ ...box, name: named('Join', '合流'), kind: 'join' }, { ...split, centre: undefined });
      sketch.link(node.entry.key, node.exit.key);
      return node;
    }
    if (kind === 'endEvent' && !parent) {
      const outcome = event?.kind === 'error' ? errorCodeOf(this, event.element) : undefined;
      return add({ ...box, kind: 'end', outcome, terminates: /^(error|terminate)$/.test(event?.kind ?? '') });
    }
    if (
      kind === 'eventBasedGateway' ||
      (kind === 'intermediateCatchEvent' && event?.kind !== 'link' && !this.#isRaced(element))
    ) {
      sketch.remark(
        'changed',
        line,
        `The wait at "${title}" is a status that the starter holds, until a timer, a person or another system sends it on.`,
        `“${title}”处的等待改为由发起人持有的状态，由定时、人员或其他系统发送。`,
      );
      return add({ ...box, name: box.name ?? sketch.say('Wait', '等待'), handlers: { starter: true } });
    }
    return add(kind === 'exclusiveGateway' || AUTOMATIC.test(kind) ? { ...box, kind: 'auto', joint: true } : joint);
  }

  /** It is one of the events that an event-based gateway waits for. */
  #isRaced(event: XmlElement): boolean {
    const sources = this.#flows.filter((flow) => flow.get('targetRef') === event.get('id'));
    return sources.some((flow) => this.definitions.find(flow.get('sourceRef'))?.name === 'eventBasedGateway');
  }

  #subflow(element: XmlElement, { key, name = key }: Box): Partial<Box> {
    const { sketch, definitions } = this;
    const order = element.first('multiInstanceLoopCharacteristics')?.is('isSequential') ? 'inTurn' : undefined;
    if (element.name !== 'callActivity') {
      const flow = definitions.flowKeys.take(keyFrom(`${sketch.key}-${key}`, key));
      new Process(definitions, element, flow, name, eachOf(element)).draw();
      return { kind: 'subflow', flow, order };
    }
    const called = localName(
      element.get('calledElement') ?? element.first('extensionElements', 'calledElement')?.get('processId') ?? '',
    );
    const flow = keyFrom(called, key);
    if (definitions.find(called)?.name !== 'process') {
      sketch.remark(
        'manual',
        element.line,
        `"${brief(name)}" starts the flow "${flow}", which is not in this file. Convert and publish that too, with fields of the same types as those that it is handed.`,
        `“${brief(name)}”要启动的流程“${flow}”不在此文件中，请一并转换并发布，并使传入字段的类型一致。`,
      );
    }
    const map = element.all('extensionElements', 'in').flatMap((one) => {
      const [source, target] = [one.get('source'), one.get('target')];
      const expression = source ? `\${${source}}` : one.get('sourceExpression');
      if (source !== undefined && this.#starters.has(source)) return [];
      return target && expression ? [[fieldKeyOf(target), this.code.value(expression, one.line)]] : [];
    });
    return { kind: 'subflow', flow, order, map: map.length > 0 ? Object.fromEntries(map) : undefined };
  }

  /** After the conditions, which show what each variable is. */
  #staff(node: Node): void {
    const { element, entry } = node;
    if (!HUMAN.test(element.name) && entry.kind !== 'subflow') return;
    const staffing = new Staffing(this.sketch, element, this.#starters);
    const lane = this.definitions.laneOf(element) ?? this.definitions.laneOf(node.parent?.element);
    if (entry.kind === 'subflow') entry.handlers = staffing.collection() ?? { starter: true };
    else Object.assign(entry, staffing.handlers(this.definitions, lane));
    node.entering.push(...staffing.effects);
    for (const way of staffing.effects.length > 0 ? [...this.sketch.disposals] : []) {
      if (way.to !== entry.key) continue;
      way.to = this.sketch.add({ key: `${entry.key}_`, kind: 'auto', joint: true }).key;
      this.sketch.link(way.to, entry.key, {}, staffing.effects);
    }
  }

  #leave(node: Node, flows: XmlElement[], conditions: ReadonlyMap<XmlElement, string>): void {
    const { sketch } = this;
    const { element, exit, leaving, guard } = node;
    if (exit.kind === 'end') return;
    const isHeld = exit.kind === undefined;
    const done: Way = {
      key: `${exit.key}_done`,
      name: isHeld ? sketch.say('Complete', '完成') : undefined,
      when: guard,
    };
    if (flows.length === 0) {
      sketch.link(exit.key, afterLast(this, node), done, leaving);
      return;
    }
    const fallback = flows.find((flow) => flow.get('id') === element.get('default'));
    const whenOf = (flow: XmlElement) => (flow === fallback ? TRUE : (conditions.get(flow) ?? TRUE));
    const open = flows.filter((flow) => flow !== fallback && whenOf(flow) === TRUE);
    const isExclusive = element.name === 'exclusiveGateway';
    let from = exit;
    if (isExclusive && open.length > 1) this.#letStarterDecide(exit);
    else if (!element.name.endsWith('Gateway') && (flows.length > 1 || open.length === 0)) {
      const subjects = new Set(flows.filter((flow) => flow !== fallback).map((flow) => whenOf(flow).split(' ')[0]));
      const kind = open.length === 0 && subjects.size < 2 ? 'auto' : 'split';
      const name = kind === 'auto' ? sketch.say('Decision', '判断') : sketch.say('Split', '分流');
      from = sketch.add({ key: `${exit.key}_next`, name, kind });
      sketch.link(exit.key, from.key, done, leaving);
    }
    const others = anyOf(flows.filter((flow) => flow !== fallback).map(whenOf));
    const rank = (flow: XmlElement) => (flow === fallback ? 2 : Number(whenOf(flow) === TRUE));
    for (const flow of flows.toSorted((a, b) => rank(a) - rank(b))) {
      const target = this.#end(flow, 'targetRef');
      const own = flow === fallback && from.kind === 'split' ? not(others) : whenOf(flow);
      const isChoice = from.kind === undefined && flows.length > 1;
      const way = sketch.link(
        from.key,
        target.entry.key,
        {
          key: keyFrom(flow.get('id') ?? '', 'flow'),
          name: flow.get('name') ?? (isChoice ? target.entry.name : from === exit ? done.name : undefined),
          hint: documentationOf(flow),
          when:
            (element.name === 'parallelGateway' ? undefined : unlessTrue(own)) ?? (from === exit ? guard : undefined),
        },
        [
          ...(from === exit ? leaving : []),
          ...this.code.listeners(flow, 'leaving'),
          ...target.entering,
          ...this.#ending(target),
        ],
      );
      const timed = element.name === 'eventBasedGateway' ? target.element : element;
      if (from.kind === undefined && timed.name === 'intermediateCatchEvent') setTimer(this, from, timed, way.key);
    }
  }

  #ending({ entry, leaving }: Node): Effect[] {
    return entry.kind === 'end' ? [...leaving, ...this.code.listeners(this.#element, 'leaving')] : [];
  }

  #letStarterDecide(box: Box): void {
    Object.assign(box, { kind: undefined, joint: false, handlers: { starter: true } });
    this.sketch.remark(
      'manual',
      box.line,
      `The ways out of "${box.name}" have no conditions, so the starter chooses until you add some.`,
      `“${box.name}”的各条出路没有条件，在补上之前由发起人选择。`,
    );
  }
}
