import { InputNumber } from 'antd';
import { MODES, type StatusOf } from '../../../src-main/core/flow/schema.ts';
import { DeadlineSection } from '../controls/Deadline.tsx';
import { CheckSetting, Choice, ChoiceSetting } from '../controls/plain.tsx';
import { RulesSetting } from '../controls/Rules.tsx';
import { type Bound, Section, Setting, useBind } from '../controls/Setting.tsx';
import { patched } from '../edits/values.ts';
import { useT } from '../strings.ts';
import { FileRights, GenerateSetting } from './files.tsx';
import { FieldsSetting, ForbidSetting, NobodySetting, type StatusProps, writable } from './parts.tsx';

type Pass = NonNullable<StatusOf<'task'>['pass']>;
const MEASURES = ['above', 'atLeast', 'count'] as const;
const MAJORITY: Pass = { above: 50 };

function PassSetting({ value = MAJORITY, onChange, ...words }: Bound<Pass>) {
  const t = useT();
  const measure = MEASURES.find((one) => one in value) ?? 'above';
  const counted = measure === 'count';
  return (
    <Setting {...words} group>
      <div className="setting-row">
        <Choice
          label={t('pass.measure')}
          options={MEASURES.map((one) => ({ value: one, label: t(`pass.${one}`) }))}
          value={measure}
          onChange={(next) =>
            onChange(next === 'count' ? { count: 2 } : next === 'atLeast' ? { atLeast: 50 } : MAJORITY)
          }
        />
        <InputNumber
          aria-label={words.label}
          min={measure === 'above' ? 0 : 1}
          max={counted ? undefined : 100}
          precision={counted ? 0 : undefined}
          suffix={counted ? undefined : '%'}
          value={Object.values(value)[0]}
          onChange={(amount) => amount !== null && onChange({ [measure]: amount } as Pass)}
        />
      </div>
    </Setting>
  );
}

/** What the statuses that a person holds have in common. */
function HeldSettings({ status, onChange }: StatusProps<StatusOf<'start'> | StatusOf<'task'>>) {
  const t = useT();
  const bind = useBind(status, onChange);
  return (
    <>
      <Section title={t('section.permissions')}>
        {(status.kind !== 'start' || status.edit) && <FieldsSetting {...bind('edit')} among={writable} />}
        <FieldsSetting {...bind('require')} />
        <FieldsSetting {...bind('hide')} />
        <FileRights {...bind('files')} atStart={status.kind === 'start'} />
        <ForbidSetting {...bind('forbid')} />
      </Section>
      <DeadlineSection {...bind('deadline')} status={status.key} held />
    </>
  );
}

export function StartSettings(props: StatusProps<StatusOf<'start'>>) {
  const t = useT();
  const bind = useBind(props.status, props.onChange);
  return (
    <>
      <Section title={t('section.people')}>
        <RulesSetting {...bind('starters')} none={t('anyone')} />
      </Section>
      <HeldSettings {...props} />
    </>
  );
}

export function TaskSettings(props: StatusProps<StatusOf<'task'>>) {
  const { status, onChange } = props;
  const t = useT();
  const bind = useBind(status, onChange);
  return (
    <>
      <Section title={t('section.people')}>
        <RulesSetting {...bind('handlers')} />
        <ChoiceSetting
          {...bind('mode')}
          options={MODES.map((value) => ({ value, label: t(`mode.${value}`) }))}
          usually="any"
          onChange={(mode) =>
            onChange(patched(status, { mode, pass: mode === 'vote' ? MAJORITY : undefined, skipRepeat: undefined }))
          }
        />
        {(status.mode === 'vote' || status.pass) && <PassSetting {...bind('pass')} />}
        <NobodySetting {...bind('nobody')} />
        {((status.mode ?? 'any') === 'any' || status.skipRepeat) && <CheckSetting {...bind('skipRepeat')} />}
      </Section>
      <HeldSettings {...props} />
      <Section title={t('setting.files')}>
        <GenerateSetting {...bind('generate')} />
      </Section>
    </>
  );
}
