import { useQuery } from '@tanstack/react-query';
import { InputNumber } from 'antd';
import { callOf } from '../../../src-main/core/flow/flow.ts';
import type { StatusOf } from '../../../src-main/core/flow/schema.ts';
import { api } from '../../shared/api.ts';
import { DeadlineSection } from '../controls/Deadline.tsx';
import { AssignmentsSetting, ExpressionSetting } from '../controls/Expression.tsx';
import { CheckSetting, ChoiceSetting, optionsOf, SuggestSetting } from '../controls/plain.tsx';
import { Section, Setting, useBind } from '../controls/Setting.tsx';
import { useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { GenerateSetting } from './files.tsx';
import { FieldsSetting, type StatusProps, writable } from './parts.tsx';

export function AutoSettings({ status, onChange }: StatusProps<StatusOf<'auto'>>) {
  const t = useT();
  const { fields } = useFlow();
  const { endpoints = [], modules = [] } = useQuery(api.extensions.list.queryOptions()).data ?? {};
  const bind = useBind(status, onChange);
  const call = callOf(status);
  const bindCall = useBind<Partial<NonNullable<typeof call>>>(call ?? {}, ({ name, ...lists }) =>
    bind('call').onChange(name && (lists.send || lists.receive) ? { name, ...lists } : name),
  );
  return (
    <>
      <Section title={t('section.work')}>
        <AssignmentsSetting {...bind('set')} targets={fields} />
        <SuggestSetting
          {...bindCall('name', 'call')}
          suggestions={[...endpoints, ...modules].map(({ name }) => name)}
          placeholder={t('none')}
        />
        {call && <FieldsSetting {...bindCall('send')} />}
        {call && <FieldsSetting {...bindCall('receive')} among={writable} />}
        <GenerateSetting {...bind('generate')} />
      </Section>
      {(call || status.deadline) && <DeadlineSection {...bind('deadline')} status={status.key} />}
    </>
  );
}

export function SplitSettings({ status, onChange }: StatusProps<StatusOf<'split'>>) {
  const t = useT();
  const joins = useFlow().statuses.filter(({ kind }) => kind === 'join');
  const bind = useBind(status, onChange);
  return (
    <Section title={t('section.branches')}>
      <ChoiceSetting {...bind('join')} options={optionsOf(joins)} />
      <CheckSetting {...bind('each')} />
    </Section>
  );
}

const WAITS = { all: undefined, any: 'any', count: 2, when: { when: 'wf.arrived >= wf.total / 2' } } as const;
type Wait = keyof typeof WAITS;

export function JoinSettings({ status, onChange }: StatusProps<StatusOf<'join'>>) {
  const t = useT();
  const bind = useBind(status, onChange);
  const { value: wait = 'all', onChange: setWait, ...words } = bind('wait');
  return (
    <Section title={t('section.branches')}>
      <ChoiceSetting<Wait>
        {...words}
        options={(Object.keys(WAITS) as Wait[]).map((value) => ({ value, label: t(`wait.${value}`) }))}
        value={typeof wait === 'string' ? wait : typeof wait === 'number' ? 'count' : 'when'}
        onChange={(chosen = 'all') => setWait(WAITS[chosen])}
      />
      {typeof wait === 'number' && (
        <Setting label={t('wait.branches')}>
          <InputNumber
            aria-label={t('wait.branches')}
            min={1}
            precision={0}
            value={wait}
            onChange={(count) => count && setWait(count)}
          />
        </Setting>
      )}
      {typeof wait === 'object' && (
        <ExpressionSetting label={t('setting.when')} value={wait.when} onChange={(when = '') => setWait({ when })} />
      )}
      <FieldsSetting
        {...bind('merge')}
        among={(field) => writable(field) && (field.type === 'text' || field.type === 'longText')}
      />
    </Section>
  );
}
