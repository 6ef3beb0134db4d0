import type { StatusOf } from '../../../src-main/core/flow/schema.ts';
import { DeadlineSection } from '../controls/Deadline.tsx';
import { AssignmentsSetting } from '../controls/Expression.tsx';
import { CheckSetting, ChoiceSetting, optionsOf, SuggestSetting } from '../controls/plain.tsx';
import { RulesSetting } from '../controls/Rules.tsx';
import { Section, useBind } from '../controls/Setting.tsx';
import { patched, unlessEmpty } from '../edits/values.ts';
import { useT } from '../strings.ts';
import { FilingSettings } from './files.tsx';
import { FieldsSetting, FlowSetting, ForbidSetting, NobodySetting, type StatusProps, useOtherFlow } from './parts.tsx';

export function SubflowSettings({ status, onChange }: StatusProps<StatusOf<'subflow'>>) {
  const t = useT();
  const bind = useBind(status, onChange);
  const child = useOtherFlow(status.flow);
  return (
    <>
      <Section title={t('section.subflow')}>
        <FlowSetting {...bind('flow')} />
        <ChoiceSetting
          {...bind('order')}
          options={(['together', 'inTurn'] as const).map((value) => ({ value, label: t(`order.${value}`) }))}
          usually="together"
        />
        <CheckSetting {...bind('wait', 'waitForChildren')} usually />
        <AssignmentsSetting {...bind('map')} targets={child?.fields} />
      </Section>
      <Section title={t('section.people')}>
        <RulesSetting {...bind('handlers')} />
        <NobodySetting {...bind('nobody')} />
      </Section>
      <Section title={t('section.permissions')}>
        <FieldsSetting {...bind('hide')} />
        <ForbidSetting {...bind('forbid')} />
      </Section>
      <DeadlineSection {...bind('deadline')} status={status.key} />
    </>
  );
}

export function HandoffSettings({ status, onChange }: StatusProps<StatusOf<'handoff'>>) {
  const t = useT();
  const bind = useBind(status, onChange);
  const successor = useOtherFlow(status.flow);
  return (
    <Section title={t('section.handoff')}>
      <FlowSetting {...bind('flow')} onChange={(flow) => onChange(patched(status, { flow, status: undefined }))} />
      <ChoiceSetting
        {...bind('status')}
        options={optionsOf(successor?.statuses.filter(({ kind }) => kind !== 'join'))}
        none={t('itsStart')}
      />
      <AssignmentsSetting {...bind('map')} targets={successor?.fields} />
      <FieldsSetting {...bind('hide')} />
    </Section>
  );
}

export function EndSettings({ status, onChange }: StatusProps<StatusOf<'end'>>) {
  const t = useT();
  const bind = useBind(status, onChange);
  const bindCopies = useBind(status.distribute ?? {}, (next) => bind('distribute').onChange(unlessEmpty(next)));
  const { value: open, onChange: setOpen, ...openWords } = bindCopies('open');
  const bindOpen = useBind(open ?? { flow: '' }, setOpen);
  const received = useOtherFlow(open?.flow);
  return (
    <>
      <Section title={t('section.ending')}>
        <SuggestSetting {...bind('outcome')} suggestions={['approved', 'rejected']} placeholder="done" />
        <CheckSetting {...bind('archive')} usually />
        {(status.archive !== false || status.filing) && <FilingSettings {...bind('filing')} />}
      </Section>
      <Section title={t('setting.distribute')}>
        <RulesSetting {...bindCopies('main')} />
        <RulesSetting {...bindCopies('copy')} />
        <FlowSetting
          {...openWords}
          none={t('none')}
          value={open?.flow}
          onChange={(flow) => setOpen(flow ? { ...open, flow } : undefined)}
        />
        {open && <AssignmentsSetting {...bindOpen('map')} targets={received?.fields} />}
        <FieldsSetting {...bind('hide')} />
      </Section>
    </>
  );
}
