import { brief } from '../convert/report.ts';
import type { Sketch } from '../convert/sketch.ts';
import type { XmlElement } from '../convert/xml.ts';
import { definitionOf } from './events.ts';

const REPEATABLE = /^(userTask|manualTask|task|receiveTask|subProcess|callActivity)$/;

function leftoversOf(element: XmlElement): XmlElement[] {
  const { name } = element;
  const loop = element.first('multiInstanceLoopCharacteristics');
  const isOverPeople = REPEATABLE.test(name) && (loop?.get('collection') ?? loop?.first('loopDataInputRef'));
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
  for (const element of container.children) {
    const title = brief(element.get('name') ?? element.get('id') ?? element.name);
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
