import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { kindOf, STATUS_KINDS, type Status } from '../../../src-main/core/flow/schema.ts';
import { useT as useCanvasT } from '../../canvas/strings.ts';
import { api } from '../../shared/api.ts';
import { KeySetting } from '../controls/KeySetting.tsx';
import { ChoiceSetting, SuggestSetting, TextSetting } from '../controls/plain.tsx';
import { Section, useBind } from '../controls/Setting.tsx';
import { renameStatus } from '../edits/rename.ts';
import { changeKind, updateStatus } from '../edits/structure.ts';
import { useEditor, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { useNaming } from '../useNaming.ts';
import { AutoSettings, JoinSettings, SplitSettings } from './automatic.tsx';
import { StartSettings, TaskSettings } from './held.tsx';
import { EndSettings, HandoffSettings, SubflowSettings } from './onward.tsx';
import type { StatusProps } from './parts.tsx';
import { useEdit } from './useEdit.ts';
import { WaysOut } from './WaysOut.tsx';

function KindSettings({ status, onChange }: StatusProps<Status>) {
  switch (status.kind) {
    case 'start':
      return <StartSettings status={status} onChange={onChange} />;
    case 'auto':
      return <AutoSettings status={status} onChange={onChange} />;
    case 'split':
      return <SplitSettings status={status} onChange={onChange} />;
    case 'join':
      return <JoinSettings status={status} onChange={onChange} />;
    case 'subflow':
      return <SubflowSettings status={status} onChange={onChange} />;
    case 'handoff':
      return <HandoffSettings status={status} onChange={onChange} />;
    case 'end':
      return <EndSettings status={status} onChange={onChange} />;
    default:
      return <TaskSettings status={status} onChange={onChange} />;
  }
}

export function StatusProperties({ status }: { status: Status }) {
  const t = useT();
  const canvasT = useCanvasT();
  const naming = useNaming();
  const edit = useEdit();
  const { statuses } = useFlow();
  const renamed = useEditor((state) => state.renamed);
  const series = useQuery(api.numbers.series.queryOptions()).data ?? [];
  const update = (next: Status) => edit((flow) => updateStatus(flow, next));
  const bind = useBind(status, update);
  const kind = kindOf(status);
  // A note that was waiting is shown first. One that is being written stays where it is.
  const [noted] = useState(status.note !== undefined);

  function rename(key: string) {
    edit((flow) => renameStatus(flow, status.key, key));
    renamed({ status: key });
  }

  return (
    <>
      <div className="settings">
        <TextSetting {...bind('name')} placeholder={status.key} />
        <div className="setting-pair">
          <ChoiceSetting
            {...bind('kind')}
            options={STATUS_KINDS.map((value) => ({ value, label: canvasT(`kind.${value}`) }))}
            value={kind}
            onChange={(next = kind) => edit((flow) => changeKind(flow, status.key, next, naming))}
          />
          <KeySetting value={status.key} taken={statuses} onRename={rename} />
        </div>
        {noted && <TextSetting {...bind('note')} long />}
      </div>
      <KindSettings status={status} onChange={update} />
      {kind !== 'end' && kind !== 'handoff' && (
        <WaysOut status={status.key} ordered={kind === 'auto' || kind === 'join' || kind === 'subflow'} />
      )}
      <Section title={t('section.numbering')}>
        <SuggestSetting {...bind('number')} suggestions={series.map(({ key }) => key)} placeholder={t('none')} />
      </Section>
      {!noted && (
        <div className="settings">
          <TextSetting {...bind('note')} long />
        </div>
      )}
    </>
  );
}
