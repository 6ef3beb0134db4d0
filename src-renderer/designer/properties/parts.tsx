import { useQuery } from '@tanstack/react-query';
import type { Field } from '../../../src-main/core/fields/schema.ts';
import {
  type FlowFile,
  FORBIDDABLE,
  type Forbiddable,
  type Rules,
  type StatusOf,
} from '../../../src-main/core/flow/schema.ts';
import { api } from '../../shared/api.ts';
import { ChoiceSetting, ChoicesSetting, optionsOf } from '../controls/plain.tsx';
import { RulesSetting } from '../controls/Rules.tsx';
import type { Bound } from '../controls/Setting.tsx';
import { useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useStartedFlows } from '../useProblems.ts';

export interface StatusProps<Status> {
  status: Status;
  onChange(status: Status): void;
}

export const writable = ({ formula }: Field): boolean => !formula;

export function FieldsSetting({
  among = () => true,
  ...bound
}: Bound<string[]> & { among?: (field: Field) => boolean }) {
  return <ChoicesSetting {...bound} options={optionsOf(useFlow().fields?.filter(among))} none={useT()('none')} />;
}

export function ForbidSetting(bound: Bound<Forbiddable[]>) {
  const t = useT();
  return (
    <ChoicesSetting
      {...bound}
      options={FORBIDDABLE.map((value) => ({ value, label: t(`forbid.${value}`) }))}
      none={t('none')}
    />
  );
}

export function NobodySetting({
  value = 'refuse',
  onChange,
  ...words
}: Bound<NonNullable<StatusOf<'task'>['nobody']>>) {
  const t = useT();
  const others: Rules = { managerOf: 'sender' };
  return (
    <>
      <ChoiceSetting
        {...words}
        options={(['refuse', 'skip', 'others'] as const).map((one) => ({ value: one, label: t(`nobody.${one}`) }))}
        usually="refuse"
        value={typeof value === 'string' ? value : 'others'}
        onChange={(chosen) => onChange(chosen === 'others' ? others : chosen)}
      />
      {typeof value === 'object' && (
        <RulesSetting label={t('nobody.whom')} value={value} onChange={(rules = []) => onChange(rules)} />
      )}
    </>
  );
}

/** Chooses a published flow, or this one. */
export function FlowSetting({ none, ...bound }: Bound<string> & { none?: string }) {
  const flow = useFlow();
  const published = useQuery(api.flows.list.queryOptions()).data ?? [];
  return (
    <ChoiceSetting
      {...bound}
      none={none}
      options={optionsOf([...published.filter(({ key }) => key !== flow.key), flow])}
    />
  );
}

export function useOtherFlow(key: string | undefined): FlowFile | undefined {
  const flow = useFlow();
  return [flow, ...(useStartedFlows(flow) ?? [])].find((other) => other.key === key);
}
