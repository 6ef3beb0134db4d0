import { brief, unusable } from '../convert/report.ts';
import { type Box, calling, type Effect, Sketch } from '../convert/sketch.ts';
import { fieldKeyOf, keyFrom } from '../convert/variables.ts';
import { localName, type XmlElement } from '../convert/xml.ts';
import { Code } from './code.ts';
import type { Definitions } from './definitions.ts';
import { attachBoundaries, definitionOf, errorCodeOf } from './events.ts';
import { formOf } from './forms.ts';
import { documentationOf, remarkOnLeftovers } from './leftovers.ts';
import { eachOf, modeOf, Staffing } from './people.ts';
import { drawWaysOut } from './ways.ts';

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
    Object.assign(start, formOf(sketch, element.all('startEvent'), this.#starters));
    const openings = this.#addNodes(element);
    for (const { entry, entering, element: opening } of openings) {
      const name = openings.length > 1 ? opening.get('name') : sketch.say('Submit', '提交');
      sketch.link(start.key, entry.key, { key: 'submit', name }, [...code.listeners(element, 'entering'), ...entering]);
    }
    const conditions = new Map(this.#flows.map((flow) => [flow, code.condition(flow)]));
    for (const node of this.nodes.values()) this.#staff(node);
    attachBoundaries(this);
    const leaving = Map.groupBy(this.#flows, (flow) => this.nodeAt(flow, 'sourceRef'));
    for (const node of this.nodes.values()) drawWaysOut(this, node, leaving.get(node) ?? [], conditions);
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

  nodeAt(flow: XmlElement, end: 'sourceRef' | 'targetRef'): Node {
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

  /** What runs as the whole process ends. */
  ending(): Effect[] {
    return this.code.listeners(this.#element, 'leaving');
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
      const node = add({ ...box, ...formOf(sketch, [element], this.#starters) });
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
}
