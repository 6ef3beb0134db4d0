import { KeySetting } from '../controls/KeySetting.tsx';
import { TextSetting } from '../controls/plain.tsx';
import { useBind } from '../controls/Setting.tsx';
import { useFlowRows } from '../list/useFlowRows.ts';
import { useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { KindsSetting } from './files.tsx';
import { useEdit } from './useEdit.ts';

export function FlowProperties({ onRename }: { onRename(key: string): void }) {
  const t = useT();
  const flow = useFlow();
  const edit = useEdit();
  const bind = useBind(flow, (next) => edit(() => next));
  const others = useFlowRows().data ?? [];
  return (
    <div className="settings">
      <TextSetting {...bind('name')} placeholder={flow.key} />
      <TextSetting {...bind('description')} long />
      <div className="setting-pair">
        <KeySetting value={flow.key} taken={others} help={t('help.flowKey')} onRename={onRename} />
        <TextSetting {...bind('matterCode')} />
      </div>
      <KindsSetting {...bind('attachmentKinds')} />
      <p className="setting-note">{t('hints.select')}</p>
    </div>
  );
}
