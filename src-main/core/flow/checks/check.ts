import type { Words } from '../../words.ts';
import type { Flow } from '../flow.ts';
import type { Disposal, FlowFile, Status } from '../schema.ts';

export interface Element {
  status?: string;
  disposal?: string;
  field?: string;
}

export interface Flaw extends Element {
  message: Words;
}

export type OtherFlows = (key: string) => FlowFile | undefined;

/** One design rule. */
export type Check = (flow: Flow, others?: OtherFlows) => Iterable<Flaw>;

/** A flaw whose message begins by naming, by key, the element at fault. */
export function flaw(element: Element, en: string, zh: string): Flaw {
  const { status, disposal, field } = element;
  const [kindEn, kindZh, key] =
    disposal !== undefined
      ? ['Disposal', '处理', disposal]
      : status !== undefined
        ? ['Status', '状态', status]
        : ['Field', '字段', field];
  const message =
    key === undefined
      ? { en: `The flow ${en}.`, zh: `流程${zh}。` }
      : { en: `${kindEn} "${key}" ${en}.`, zh: `${kindZh}“${key}”${zh}。` };
  return { ...element, message };
}

export const at = (element: Status | Disposal): Element =>
  'from' in element ? { disposal: element.key } : { status: element.key };
