import { brief, unusable } from '../convert/report.ts';
import { type Box, Keys, type Sketch } from '../convert/sketch.ts';
import { keyFrom } from '../convert/variables.ts';
import { localName, type XmlElement } from '../convert/xml.ts';
import { remarkOnRest } from './leftovers.ts';
import { Process } from './process.ts';

/** What the processes of one file share. */
export class Definitions {
  readonly root: XmlElement;
  readonly sketches: Sketch[] = [];
  readonly flowKeys = new Keys();
  readonly #byId: Map<string | undefined, XmlElement>;
  readonly #lanes: Map<string | undefined, string | undefined>;
  readonly #shapes: Map<string | undefined, XmlElement | undefined>;

  constructor(root: XmlElement) {
    this.root = root;
    const referable = root.descendants().filter(({ name }) => name !== 'formProperty' && name !== 'value');
    this.#byId = new Map(referable.map((element) => [element.get('id'), element]));
    this.#byId.delete(undefined);
    const members = (lane: XmlElement) => lane.all('flowNodeRef').map(({ text }) => [text, lane.get('name')] as const);
    this.#lanes = new Map(root.descendants('lane').flatMap(members));
    this.#shapes = new Map(root.descendants('BPMNShape').map((one) => [one.get('bpmnElement'), one.first('Bounds')]));
  }

  find(reference: string | undefined): XmlElement | undefined {
    return reference === undefined ? undefined : this.#byId.get(localName(reference));
  }

  laneOf(element: XmlElement | undefined): string | undefined {
    return this.#lanes.get(element?.get('id'));
  }

  centreOf(element: XmlElement): Box['centre'] {
    const bounds = this.#shapes.get(element.get('id'));
    const middle = (start: string, size: string) => Number(bounds?.get(start)) + Number(bounds?.get(size)) / 2;
    const centre = { x: middle('x', 'width'), y: middle('y', 'height') };
    return Number.isFinite(centre.x + centre.y) ? centre : undefined;
  }
}

/** A flow for each process that has anything in it, and for each sub-process that runs once for each person. */
export function sketchProcesses(root: XmlElement): Sketch[] {
  const definitions = new Definitions(root);
  const processes = root.all('process').filter((one) => one.first('sequenceFlow') ?? one.first('userTask'));
  if (processes.length === 0)
    unusable(root.line, 'the file has no BPMN process with anything in it', '文件中没有含内容的 BPMN 流程');
  for (const process of processes) {
    const id = process.get('id') ?? '';
    const pool = root.all('collaboration', 'participant').find((one) => one.get('processRef') === id);
    const key = definitions.flowKeys.take(keyFrom(id, 'process'));
    new Process(definitions, process, key, process.get('name') ?? pool?.get('name') ?? key).draw();
  }
  const [first] = definitions.sketches;
  const drawn = new Set(processes.map((process) => process.get('id')));
  const pools = root.all('collaboration', 'participant').filter((pool) => !definitions.find(pool.get('processRef')));
  for (const empty of [...root.all('process').filter((one) => !drawn.has(one.get('id'))), ...pools]) {
    const title = brief(empty.get('name') ?? empty.get('id') ?? empty.name);
    first?.remark(
      'changed',
      empty.line,
      `"${title}" has no steps to follow, so it is left out.`,
      `“${title}”中没有可流转的步骤，已略去。`,
    );
  }
  remarkOnRest(definitions.sketches, root);
  for (const message of root.all('collaboration', 'messageFlow')) {
    const [from, to] = ['sourceRef', 'targetRef'].map(
      (end) => definitions.find(message.get(end))?.get('name') ?? message.get(end),
    );
    first?.remark(
      'manual',
      message.line,
      `No message goes from "${from}" to "${to}". Send it with an extension, or start a sub-flow.`,
      `“${from}”不会向“${to}”发送消息，请改用扩展或子流程。`,
    );
  }
  return definitions.sketches;
}
