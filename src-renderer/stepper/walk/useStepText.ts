import { type FlowFile, nameOf } from '../../../src-main/core/flow/schema.ts';
import { own } from '../../../src-main/core/names.ts';
import type { CommandStep, ScenarioStep } from '../../../src-main/core/scenario/file.ts';
import type { ScenarioSetup } from '../../../src-main/core/scenario/target.ts';
import { useNames } from '../../shared/directory.ts';
import { useCommon } from '../../shared/strings.ts';
import { useTime } from '../../shared/time.ts';
import { useT } from '../strings.ts';

const LONGEST_VALUE = 24;

/** A step in a line, and what was given with it. */
export function useStepText({ flows, laterFlows }: ScenarioSetup) {
  const t = useT();
  const common = useCommon();
  const names = useNames();
  const time = useTime();
  const named = (list: (flow: FlowFile) => { key: string }[] | undefined, key: string) =>
    nameOf(flows.flatMap((flow) => list(flow) ?? []).find((one) => one.key === key) ?? { key });
  const valueText = (value: unknown) =>
    Array.isArray(value) ? t('steps.entries', { count: value.length }) : String(value ?? '—').slice(0, LONGEST_VALUE);
  const fieldsText = (fields: Record<string, unknown> = {}) =>
    Object.entries(fields).map(([key, value]) => `${named((flow) => flow.fields, key)} = ${valueText(value)}`);

  function commandText({ actor, action, disposal, status, to = [], fields, attachments = [] }: CommandStep) {
    const people = Array.isArray(to) ? to : Object.values(to).flat();
    const way =
      disposal === undefined
        ? status && named((flow) => flow.statuses, status)
        : named((flow) => flow.disposals, disposal);
    return {
      text: [names.person(actor), action === 'send' && way ? '' : common(`action.${action}`), way]
        .filter(Boolean)
        .join(' · '),
      details: [
        ...(people.length > 0 ? [`→ ${names.people(people, 3)}`] : []),
        ...fieldsText(fields),
        ...attachments.flatMap((change) => ('name' in change ? change.name : [])),
      ],
    };
  }

  return (step: ScenarioStep): { text: string; details?: string[] } => {
    if ('action' in step) return commandText(step);
    if ('clock' in step) return { text: t('steps.clock'), details: [time.dateTime(Date.parse(step.clock))] };
    if ('answer' in step) return { text: t('steps.answer', { name: step.answer }), details: fieldsText(step.fields) };
    if ('person' in step) return { text: t('steps.person', { name: names.person(step.person.id) }) };
    if ('proxy' in step)
      return {
        text: t('steps.proxy', { name: names.person(step.proxy.person), proxy: names.person(step.proxy.proxy) }),
      };
    if ('publish' in step)
      return { text: t('steps.publish', { name: nameOf(own(laterFlows, step.publish) ?? { key: step.publish }) }) };
    const { state, todo = [] } = step.expect;
    const holders = todo.map((entry) => entry.slice(0, entry.lastIndexOf('@')));
    return {
      text: t('steps.expect'),
      details: [state && common(`state.${state}`), names.people(holders, 3)].flatMap((one) => one || []),
    };
  };
}
