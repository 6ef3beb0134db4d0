import { LIMITS } from '../../core/limits.ts';
import { brief } from '../convert/report.ts';
import type { Sketch } from '../convert/sketch.ts';
import { remarkOnUnread, type Vocabulary, words } from '../convert/unread.ts';
import type { XmlElement } from '../convert/xml.ts';
import { definitionOf } from './events.ts';
import { collectionOf } from './people.ts';

const REPEATABLE = /^(userTask|manualTask|task|receiveTask|subProcess|callActivity)$/;

const BPMN: Vocabulary = {
  elements: words(`definitions process collaboration participant laneSet childLaneSet lane flowNodeRef extensionElements
    startEvent endEvent boundaryEvent intermediateCatchEvent intermediateThrowEvent sequenceFlow incoming outgoing
    task userTask manualTask receiveTask serviceTask scriptTask sendTask businessRuleTask callActivity calledElement in
    subProcess transaction adHocSubProcess exclusiveGateway parallelGateway inclusiveGateway eventBasedGateway
    complexGateway conditionExpression multiInstanceLoopCharacteristics completionCondition loopDataInputRef
    inputDataItem timerEventDefinition timeDate timeDuration timeCycle errorEventDefinition escalationEventDefinition
    messageEventDefinition signalEventDefinition terminateEventDefinition linkEventDefinition cancelEventDefinition
    compensateEventDefinition conditionalEventDefinition error escalation resource humanPerformer potentialOwner
    performer resourceRef resourceAssignmentExpression formalExpression assignmentDefinition taskDefinition
    formProperty formData formField value validation constraint executionListener taskListener script`),
  attributes: words(`id name targetNamespace processRef sourceRef targetRef default attachedToRef cancelActivity
    triggeredByEvent initiator candidateStarterGroups candidateStarterUsers assignee candidateUsers candidateGroups
    dueDate priority formKey formRef skipExpression calledElement processId source sourceExpression target
    isSequential collection elementVariable errorRef errorCode escalationRef event class delegateExpression expression
    topic decisionRef type resultVariable resultVariableName scriptFormat variable label defaultValue required writable`),
  whole: words(`BPMNDiagram documentation textAnnotation messageFlow field standardLoopCharacteristics out inputOutput
    ioMapping`),
};

const titleOf = (element: XmlElement) => brief(element.get('name') ?? element.get('id') ?? element.name);

/** For a flow's description, or the hint of a disposal or a field. */
export const documentationOf = (element: XmlElement): string | undefined =>
  brief(element.first('documentation')?.text ?? '', LIMITS.title) || undefined;

const textsIn = ({ description, disposals, variables }: Sketch) => [
  description,
  ...[...disposals, ...variables.fields(false)].map(({ hint }) => hint),
];

/** Reports what only informs people, and whatever else in the file no flow has, under the first flow. */
export function remarkOnRest(sketches: readonly Sketch[], root: XmlElement): void {
  const [sketch] = sketches;
  if (!sketch) return;
  const carried = new Set(sketches.flatMap(textsIn));
  for (const element of [root, ...root.descendants()]) {
    const title = titleOf(element);
    for (const one of element.all('documentation')) {
      if (!one.text || carried.has(brief(one.text, Number.POSITIVE_INFINITY))) continue;
      const text = brief(one.text);
      sketch.remark(
        'changed',
        one.line,
        `The flow has no room for the documentation of "${title}": ${text}`,
        `流程中没有位置容纳“${title}”的说明：${text}`,
      );
    }
    const text = element.name === 'textAnnotation' && brief(element.first('text')?.text ?? '');
    if (text) sketch.remark('changed', element.line, `An annotation is left out: ${text}`, `注释已略去：${text}`);
    const priority = brief(element.get('priority') ?? '');
    if (priority) {
      sketch.remark(
        'changed',
        element.line,
        `The priority ${priority} of "${title}" is left out.`,
        `“${title}”的优先级 ${priority} 已略去。`,
      );
    }
  }
  remarkOnUnread(sketch, root, BPMN);
}

function leftoversOf(element: XmlElement): XmlElement[] {
  const { name } = element;
  const loop = element.first('multiInstanceLoopCharacteristics');
  const isOverPeople = REPEATABLE.test(name) && collectionOf(element);
  const event = definitionOf(element);
  return [
    ...element.all('standardLoopCharacteristics'),
    ...(loop && !isOverPeople ? [loop] : []),
    ...(loop && /^(subProcess|callActivity)$/.test(name) ? loop.all('completionCondition') : []),
    ...['out', 'inputOutput', 'ioMapping'].flatMap((part) => element.all('extensionElements', part)),
    ...(name === 'dataObject' && element.first('extensionElements', 'value') ? [element] : []),
    ...(event && name === 'startEvent' ? [event.element] : []),
    ...(/^(complexGateway|adHocSubProcess|transaction)$/.test(name) || element.is('triggeredByEvent') ? [element] : []),
  ];
}

/** Reports the parts of a process's or sub-process's own elements that have no counterpart. */
export function remarkOnLeftovers(sketch: Sketch, container: XmlElement): void {
  const parallel = new Set(container.all('parallelGateway').map((gateway) => gateway.get('id')));
  const defaults = new Set(container.children.flatMap((element) => element.get('default') ?? []));
  for (const flow of container.all('sequenceFlow')) {
    const condition = brief(flow.first('conditionExpression')?.text ?? '');
    if (!condition || !(parallel.has(flow.get('sourceRef')) || defaults.has(flow.get('id') ?? ''))) continue;
    sketch.remark(
      'changed',
      flow.line,
      `BPMN ignores the condition of a default or parallel flow, so that of "${titleOf(flow)}" is left out: ${condition}`,
      `BPMN 不判断默认或并行顺序流的条件，“${titleOf(flow)}”的条件已略去：${condition}`,
    );
  }
  for (const element of container.children) {
    const title = titleOf(element);
    const parts = leftoversOf(element).map(({ name, line }) => ({ what: `<${name}>`, line }));
    if (element.get('skipExpression')) parts.push({ what: 'skipExpression', line: element.line });
    for (const { what, line } of parts)
      sketch.remark(
        'manual',
        line,
        `What ${what} does at "${title}" is not carried over.`,
        `“${title}”处 ${what} 的作用未能转换。`,
      );
  }
}
