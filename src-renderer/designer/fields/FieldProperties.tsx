import type { Field } from '../../../src-main/core/fields/schema.ts';
import { ConditionSetting } from '../controls/Condition.tsx';
import { KeySetting } from '../controls/KeySetting.tsx';
import { SuggestSetting } from '../controls/plain.tsx';
import { Section, useBind } from '../controls/Setting.tsx';
import { renameField, updateField } from '../edits/fields.ts';
import { useEdit } from '../properties/useEdit.ts';
import { useEditor, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { Columns } from './Columns.tsx';
import { Identity, Value } from './Definition.tsx';

export function FieldProperties({ field }: { field: Field }) {
  const t = useT();
  const edit = useEdit();
  const { fields = [] } = useFlow();
  const renamed = useEditor((state) => state.renamed);
  const update = (next: Field) => edit((flow) => updateField(flow, next));
  const bind = useBind(field, update);

  function rename(key: string) {
    edit((flow) => renameField(flow, { key: field.key }, key));
    renamed({ field: key });
  }

  return (
    <>
      <div className="settings">
        <Identity field={field} onChange={update}>
          <KeySetting value={field.key} taken={fields} help={t('help.fieldKey')} onRename={rename} />
        </Identity>
      </div>
      {field.type === 'table' && <Columns table={field} />}
      <Section title={t('section.value')}>
        <Value field={field} onChange={update} />
      </Section>
      <Section title={t('section.showing')}>
        <SuggestSetting
          {...bind('section')}
          suggestions={fields.map((other) => (other === field ? undefined : other.section))}
          placeholder={t('none')}
        />
        <ConditionSetting {...bind('showWhen')} placeholder={t('always')} />
      </Section>
    </>
  );
}
