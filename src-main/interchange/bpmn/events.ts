import { quote } from '../convert/feel.ts';
import { brief, unusable } from '../convert/report.ts';
import type { Box, Effect } from '../convert/sketch.ts';
import { keyFrom } from '../convert/variables.ts';
import type { XmlElement } from '../convert/xml.ts';
import type { Node, Process } from './process.ts';

/** What kind of event it is, such as `timer` or `error`. */
export function definitionOf(event: XmlElement): { kind: string; element: XmlElement } | undefined {
  const element = event.children.find(({ name }) => name.endsWith('EventDefinition'));
  return element && { kind: element.name.replace('EventDefinition', ''), element };
}

export function errorCodeOf({ definitions }: Process, definition: XmlElement): string | undefined {
  const reference = definition.get('errorRef') ?? definition.get('escalationRef');
  const code = definitions.find(reference)?.get('errorCode') ?? reference;
  return code && brief(code);
}

/** If the event is a timer, gives a status its deadline, which takes the disposal or else only reminds. */
export function setTimer({ code, sketch }: Process, box: Box, event: XmlElement, disposal?: string): void {
  const timer = definitionOf(event);
  if (timer?.kind !== 'timer') return;
  const deadline = code.deadline(timer.element.children[0]?.text ?? '', event.line);
  if (deadline && box.deadline) {
    sketch.remark(
      'manual',
      event.line,
      `"${box.name ?? box.key}" has several timers, but a status has one deadline. Add the others as reminders.`,
      `“${box.name ?? box.key}”有多个定时器，而一个状态只有一个时限，请将其余的设为提醒。`,
    );
  }
  if (deadline && (disposal !== undefined || !box.deadline))
    box.deadline = { ...deadline, then: disposal === undefined ? 'remind' : { disposal } };
}

const isWithin = (node: Node | undefined, activity: Node): boolean =>
  node !== undefined && (node === activity || isWithin(node.parent, activity));

function attach(process: Process, { element, entry, entering }: Node, activity: Node): void {
  const { sketch } = process;
  const { line } = element;
  const { kind = '', element: definition = element } = definitionOf(element) ?? {};
  const name = brief(element.get('name') ?? (kind === 'timer' ? sketch.say('Timed out', '超时') : kind || entry.key));
  const title = activity.entry.name ?? activity.entry.key;
  const inside = [...process.nodes.values()].filter((node) => isWithin(node, activity)).map((node) => node.entry);
  const held = inside.filter((box) => box.kind === undefined);
  const key = keyFrom(element.get('id') ?? '', 'event');
  const draw = (from: Box, when?: string) => sketch.link(from.key, entry.key, { key, name, when }, entering);

  if (element.get('cancelActivity') === 'false' || kind === 'compensate') {
    for (const box of held) setTimer(process, box, element);
    sketch.remark(
      'manual',
      line,
      `The event "${name}" on "${title}" opens no second path${kind === 'timer' ? ', and only reminds' : ''}. Add what followed it.`,
      `“${title}”上的事件“${name}”不会另开路径${kind === 'timer' ? '，只作提醒' : ''}，请补上其后续步骤。`,
    );
  } else if (kind === 'error') {
    const code = errorCodeOf(process, definition);
    for (const box of inside) {
      if (box.kind === 'subflow')
        draw(
          box,
          code
            ? `list contains(wf.outcomes, ${quote(code)})`
            : 'some outcome in wf.outcomes satisfies outcome != "done"',
        );
      else if (box.call) draw(box, `${sketch.variables.use(`${box.key}_failed`, 'boolean').key} = true`);
      else if (box === activity.entry && box.kind === undefined) draw(box);
    }
  } else if (held.length > 0) {
    for (const box of held) setTimer(process, box, element, draw(box).key);
    if (kind === 'timer' && held.includes(activity.entry)) return;
    sketch.remark(
      'changed',
      line,
      `The event "${name}" on "${title}" is a disposal of each status there that people hold.`,
      `“${title}”上的事件“${name}”改为其中各人工状态的一种处理。`,
    );
  } else {
    sketch.remark(
      'manual',
      line,
      `The event "${name}" cannot interrupt "${title}", which nobody holds.`,
      `“${title}”无人持有，事件“${name}”无法将其中断。`,
    );
  }
}

/** Draws the ways from activities to the events on their boundaries, ahead of their ordinary ways out. */
export function attachBoundaries(process: Process): void {
  for (const node of process.nodes.values()) {
    if (node.element.name !== 'boundaryEvent') continue;
    const id = node.element.get('attachedToRef') ?? '';
    const activity =
      process.nodes.get(id) ??
      unusable(
        node.element.line,
        `a boundary event is attached to "${id}", which is not there`,
        `边界事件所依附的“${id}”不存在`,
      );
    attach(process, node, activity);
  }
}

/** Where it goes from an element that no sequence flow leaves, and what runs on the way. */
export function afterLast(process: Process, node: Node): [to: string, effects: Effect[]] {
  const { sketch } = process;
  const { element, parent } = node;
  const event = definitionOf(element);
  const nodes = [...process.nodes.values()];
  const catching = (fits: (other: XmlElement, definition: XmlElement) => boolean) =>
    nodes.find(({ element: other }) => {
      const definition = definitionOf(other);
      return other !== element && definition?.kind === event?.kind && definition && fits(other, definition.element);
    });
  const ending = (end: Box): [string, Effect[]] => [sketch.add({ ...end, kind: 'end' }).key, process.ending()];
  if (event?.kind === 'link') {
    const name = event.element.get('name');
    const landing = catching((other, link) => other.name === 'intermediateCatchEvent' && link.get('name') === name);
    if (landing) return [landing.entry.key, landing.entering];
  }
  if (event && element.name === 'endEvent' && /^(error|escalation|cancel)$/.test(event.kind)) {
    const outcome = errorCodeOf(process, event.element);
    for (let scope = parent; scope; scope = scope.parent) {
      const id = scope.element.get('id');
      const handler = catching(
        (other, caught) =>
          other.get('attachedToRef') === id && [undefined, outcome].includes(errorCodeOf(process, caught)),
      );
      if (handler) return [handler.entry.key, handler.entering];
    }
    const name = element.get('name') ?? outcome;
    if (event.kind === 'error') return ending({ key: 'failed', name, outcome, terminates: true });
  }
  if (parent) return [event?.kind === 'terminate' ? parent.exit.key : `${parent.exit.key}_all`, []];
  return ending({ key: 'end', name: sketch.say('End', '结束') });
}
