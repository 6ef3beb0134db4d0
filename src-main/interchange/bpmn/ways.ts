import { anyOf, not, TRUE, unlessTrue } from '../convert/feel.ts';
import type { Box, Sketch, Way } from '../convert/sketch.ts';
import { keyFrom } from '../convert/variables.ts';
import type { XmlElement } from '../convert/xml.ts';
import { afterLast, setTimer } from './events.ts';
import { documentationOf } from './leftovers.ts';
import type { Node, Process } from './process.ts';

function letStarterDecide(sketch: Sketch, gateway: Box): void {
  Object.assign(gateway, { kind: undefined, joint: false, handlers: { starter: true } });
  sketch.remark(
    'manual',
    gateway.line,
    `The ways out of "${gateway.name}" have no conditions, so the starter chooses until you add some.`,
    `“${gateway.name}”的各条出路没有条件，在补上之前由发起人选择。`,
  );
}

/** The status for the gateway that an activity's several ways out imply. `tests` leaves out the default flow's. */
function impliedGateway(sketch: Sketch, { key, name = key, line }: Box, tests: readonly string[]): Box {
  const subjects = new Set(tests.map((test) => test.split(' ')[0]));
  if (tests.includes(TRUE) || subjects.size > 1)
    return sketch.add({ key: `${key}_next`, name: sketch.say('Split', '分流'), kind: 'split' });
  if (tests.length > 1) {
    sketch.remark(
      'changed',
      line,
      `Where several conditions hold after "${name}", only the first is followed. Make it a split if they can overlap.`,
      `“${name}”之后若有多个条件同时成立，只走第一条；条件可能重叠时请改为分流。`,
    );
  }
  return sketch.add({ key: `${key}_next`, name: sketch.say('Decision', '判断'), kind: 'auto' });
}

/** Draws the sequence flows that leave a node, with the default flow last. */
export function drawWaysOut(
  process: Process,
  node: Node,
  flows: readonly XmlElement[],
  conditions: ReadonlyMap<XmlElement, string>,
): void {
  const { sketch, code } = process;
  const { element, exit, leaving, guard } = node;
  if (exit.kind === 'end') return;
  const isHeld = exit.kind === undefined;
  const done: Way = { key: `${exit.key}_done`, name: isHeld ? sketch.say('Complete', '完成') : undefined, when: guard };
  if (flows.length === 0) {
    const [to, effects] = afterLast(process, node);
    sketch.link(exit.key, to, done, [...leaving, ...effects]);
    return;
  }
  const defaultId = element.get('default');
  const fallback = defaultId && flows.find((flow) => flow.get('id') === defaultId);
  const whenOf = (flow: XmlElement) => (flow === fallback ? TRUE : (conditions.get(flow) ?? TRUE));
  const tests = flows.filter((flow) => flow !== fallback).map(whenOf);
  const unconditional = tests.filter((test) => test === TRUE).length;
  let from = exit;
  if (element.name === 'exclusiveGateway' && unconditional > 1) letStarterDecide(sketch, exit);
  else if (!element.name.endsWith('Gateway') && (flows.length > 1 || unconditional === 0)) {
    from = impliedGateway(sketch, exit, tests);
    sketch.link(exit.key, from.key, done, leaving);
  }
  const isDirect = from === exit;
  const rank = (flow: XmlElement) => (flow === fallback ? 2 : Number(whenOf(flow) === TRUE));
  for (const flow of flows.toSorted((a, b) => rank(a) - rank(b))) {
    const target = process.nodeAt(flow, 'targetRef');
    const own = flow === fallback && from.kind === 'split' ? not(anyOf(tests)) : whenOf(flow);
    const isChoice = from.kind === undefined && flows.length > 1;
    const way = sketch.link(
      from.key,
      target.entry.key,
      {
        key: keyFrom(flow.get('id') ?? '', 'flow'),
        name: flow.get('name') ?? (isChoice ? target.entry.name : isDirect ? done.name : undefined),
        hint: documentationOf(flow),
        when: (element.name === 'parallelGateway' ? undefined : unlessTrue(own)) ?? (isDirect ? guard : undefined),
      },
      [
        ...(isDirect ? leaving : []),
        ...code.listeners(flow, 'leaving'),
        ...target.entering,
        ...(target.entry.kind === 'end' ? [...target.leaving, ...process.ending()] : []),
      ],
    );
    const timed = element.name === 'eventBasedGateway' ? target.element : element;
    if (from.kind === undefined && timed.name === 'intermediateCatchEvent') setTimer(process, from, timed, way.key);
  }
}
