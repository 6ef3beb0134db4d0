import { DISPOSAL_LIMITS, type Disposal, kindOf } from '../../../src-main/core/flow/schema.ts';
import { ConditionSetting } from '../controls/Condition.tsx';
import { AssignmentsSetting } from '../controls/Expression.tsx';
import { KeySetting } from '../controls/KeySetting.tsx';
import { CheckSetting, ChoiceSetting, ChoicesSetting, optionsOf, TextSetting } from '../controls/plain.tsx';
import { RulesSetting } from '../controls/Rules.tsx';
import { Section, useBind } from '../controls/Setting.tsx';
import { renameDisposal } from '../edits/rename.ts';
import { updateDisposal } from '../edits/structure.ts';
import { useEditor, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useEdit } from './useEdit.ts';

export function DisposalProperties({ disposal }: { disposal: Disposal }) {
  const t = useT();
  const edit = useEdit();
  const { statuses, disposals, fields } = useFlow();
  const renamed = useEditor((state) => state.renamed);
  const bind = useBind(disposal, (next) => edit((flow) => updateDisposal(flow, next)));
  const held = statuses.filter((status) => kindOf(status) === 'start' || kindOf(status) === 'task');

  function rename(key: string) {
    edit((flow) => renameDisposal(flow, disposal.key, key));
    renamed({ disposal: key });
  }

  return (
    <>
      <div className="settings">
        <div className="setting-pair">
          <TextSetting {...bind('name')} />
          <KeySetting value={disposal.key} taken={disposals} onRename={rename} />
          <ChoiceSetting {...bind('from')} options={optionsOf(statuses)} />
          <ChoiceSetting {...bind('to')} options={optionsOf(statuses)} />
        </div>
        <ConditionSetting {...bind('when')} placeholder={t('always')} />
      </div>
      <Section title={t('section.choosing')}>
        <TextSetting {...bind('hint')} long />
        <CheckSetting {...bind('against')} />
        <CheckSetting {...bind('requireOpinion')} />
        <RulesSetting {...bind('allowed')} none={t('anyHolder')} />
      </Section>
      <Section title={t('section.next')}>
        <ChoiceSetting {...bind('handledBy')} options={optionsOf(held)} none={t('itsHandlers')} />
        <ChoicesSetting
          {...bind('limits')}
          options={DISPOSAL_LIMITS.map((value) => ({ value, label: t(`limit.${value}`) }))}
          none={t('none')}
        />
        <AssignmentsSetting {...bind('set')} targets={fields} />
      </Section>
    </>
  );
}
