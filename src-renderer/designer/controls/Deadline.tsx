import { InputNumber } from 'antd';
import { useState } from 'react';
import type { DeadlineSetting, Span } from '../../../src-main/core/flow/schema.ts';
import { URGENCIES } from '../../../src-main/core/names.ts';
import { useCommon } from '../../shared/strings.ts';
import { patched, unlessEmpty } from '../edits/values.ts';
import { useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { AddButton, RemoveButton } from './buttons.tsx';
import { CheckSetting, Choice, ChoiceSetting, optionsOf } from './plain.tsx';
import { RulesSetting } from './Rules.tsx';
import { type Bound, Section, Setting, useBind } from './Setting.tsx';

const UNITS = ['workingDays', 'hours'] as const;
type Unit = (typeof UNITS)[number];
type Reminder = NonNullable<DeadlineSetting['reminders']>[number];
type Expiry = NonNullable<DeadlineSetting['then']>;

function SpanInput({ label, value, onChange }: Bound<Span>) {
  const t = useT();
  const [unitWhileEmpty, setUnitWhileEmpty] = useState<Unit>('workingDays');
  const unit = UNITS.find((one) => value && one in value) ?? unitWhileEmpty;
  const amount = value && Object.values(value)[0];
  function set(next: number | null | undefined, nextUnit: Unit = unit) {
    setUnitWhileEmpty(nextUnit);
    if (!next) onChange(undefined);
    else onChange(nextUnit === 'hours' ? { hours: next } : { workingDays: Math.ceil(next) });
  }
  return (
    <div className="span-input">
      <InputNumber aria-label={label} min={0} controls={false} value={amount} onChange={(next) => set(next)} />
      <Choice
        label={t('deadline.unitOf', { name: label })}
        options={UNITS.map((one) => ({ value: one, label: t(`deadline.${one}`) }))}
        value={unit}
        onChange={(next) => set(amount, next)}
      />
    </div>
  );
}

function Reminders({ value = [], onChange, ...words }: Bound<Reminder[]>) {
  const t = useT();
  const sides = (['before', 'after'] as const).map((side) => ({ value: side, label: t(`deadline.${side}`) }));
  return (
    <Setting {...words} group>
      {value.map((reminder, index) => {
        const [side, span] = 'before' in reminder ? ['before', reminder.before] : ['after', reminder.after];
        const set = (nextSide = side, nextSpan = span) =>
          onChange(value.with(index, nextSide === 'before' ? { before: nextSpan } : { after: nextSpan }));
        const name = t('deadline.reminder', { number: index + 1 });
        return (
          <div key={index} className="setting-row reminder">
            <Choice
              label={t('deadline.sideOf', { name })}
              options={sides}
              value={side}
              onChange={(next) => set(next)}
            />
            <SpanInput label={name} value={span} onChange={(next) => set(side, next)} />
            <RemoveButton name={name} onClick={() => onChange(unlessEmpty(value.toSpliced(index, 1)))} />
          </div>
        );
      })}
      <AddButton onClick={() => onChange([...value, { before: { workingDays: 1 } }])}>{t('add.reminder')}</AddButton>
    </Setting>
  );
}

const TAKE = 'take:';

function ExpirySetting({
  value = 'remind',
  onChange,
  status,
  held,
  ...words
}: Bound<Expiry> & { status: string; held: boolean }) {
  const t = useT();
  const ways = optionsOf(useFlow().disposals.filter(({ from }) => from === status));
  const options = [
    { value: 'remind', label: t('deadline.remind') },
    ...ways.map((way) => ({ value: TAKE + way.value, label: t('deadline.take', { name: way.label }) })),
    ...(held ? [{ value: 'transfer', label: t('deadline.transfer') }] : []),
  ];
  const choose = (chosen?: string) =>
    onChange(
      chosen === undefined
        ? undefined
        : chosen === 'transfer'
          ? { transfer: { managerOf: 'sender' } }
          : { disposal: chosen.slice(TAKE.length) },
    );
  const shown = value === 'remind' ? value : 'disposal' in value ? TAKE + value.disposal : 'transfer';
  return (
    <>
      <ChoiceSetting {...words} options={options} usually="remind" value={shown} onChange={choose} />
      {value !== 'remind' && 'transfer' in value && (
        <RulesSetting
          label={t('deadline.transferTo')}
          value={value.transfer}
          onChange={(transfer = []) => onChange({ transfer })}
        />
      )}
    </>
  );
}

/** `held`: somebody holds the status, so that it can be transferred. */
export function DeadlineSection({
  label,
  value,
  onChange,
  status,
  held = false,
}: Bound<DeadlineSetting> & { status: string; held?: boolean }) {
  const t = useT();
  const common = useCommon();
  const dates = useFlow().fields?.filter(({ type }) => type === 'date');
  const bind = useBind(value ?? {}, onChange);
  const byUrgency = bind('byUrgency');
  return (
    <Section title={label}>
      <CheckSetting
        label={t('deadline.on')}
        value={Boolean(value)}
        onChange={(on) => onChange(on ? { after: { workingDays: 3 } } : undefined)}
      />
      {value && (
        <>
          <Setting {...bind('after')}>
            <SpanInput {...bind('after')} />
          </Setting>
          <Setting {...byUrgency} group>
            {URGENCIES.map((urgency) => (
              <div key={urgency} className="setting-row">
                <span className="setting-term">{common(`urgency.${urgency}`)}</span>
                <SpanInput
                  label={common(`urgency.${urgency}`)}
                  value={byUrgency.value?.[urgency]}
                  onChange={(span) =>
                    byUrgency.onChange(unlessEmpty(patched(byUrgency.value ?? {}, { [urgency]: span })))
                  }
                />
              </div>
            ))}
          </Setting>
          <ChoiceSetting {...bind('field', 'dueField')} options={optionsOf(dates)} none={t('none')} />
          <Reminders {...bind('reminders')} />
          <ExpirySetting {...bind('then')} status={status} held={held} />
        </>
      )}
    </Section>
  );
}
