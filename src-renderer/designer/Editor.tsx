import { DeleteOutlined, DownloadOutlined, EllipsisOutlined, RedoOutlined, UndoOutlined } from '@ant-design/icons';
import { ReactFlowProvider } from '@xyflow/react';
import { Alert, App, Dropdown, Segmented } from 'antd';
import { dequal } from 'dequal';
import { useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { type FlowFile, flowSchema, nameOf } from '../../src-main/core/flow/schema.ts';
import { useErrorText, useShowError } from '../shared/errors.tsx';
import { saveFile } from '../shared/files.ts';
import { hrefOf, leaveSaved, navigate } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { Board } from './board/Board.tsx';
import { IconButton } from './controls/buttons.tsx';
import { discardDraft, type Stored, saveDraft } from './drafts.ts';
import { renameFlow } from './edits/rename.ts';
import { FieldList } from './fields/FieldList.tsx';
import { useConfirmDiscard } from './list/useConfirmDiscard.ts';
import { ProblemsPanel } from './ProblemsPanel.tsx';
import { fileOf, Publish } from './Publish.tsx';
import { Properties } from './properties/Properties.tsx';
import { createEditorStore, EditorContext } from './store.ts';
import { useT } from './strings.ts';
import { useAutosave } from './useAutosave.ts';
import { useProblems } from './useProblems.ts';
import { useShortcuts } from './useShortcuts.ts';

interface EditorProps extends Stored {
  /** The draft with a position for every status, and the way back from that to what its file should say. */
  drawn: { flow: FlowFile; toFile(flow: FlowFile): FlowFile };
}

export function Editor({ drawn, ...opened }: EditorProps) {
  const t = useT();
  const { message } = App.useApp();
  const errorText = useErrorText();
  const showError = useShowError();
  const confirmDiscard = useConfirmDiscard();
  const [store] = useState(() => createEditorStore(drawn.flow));
  const [{ draft: origin, published }, setStored] = useState<Stored>(opened);
  const flow = useStore(store, (state) => state.flow);
  const view = useStore(store, (state) => state.view);
  const { pastStates, futureStates } = useStore(store.temporal);
  const { undo, redo } = store.getState();
  const problems = useProblems(flow);
  useShortcuts(store);

  const draft = useMemo(() => ({ ...origin, flow: drawn.toFile(flow) }), [origin, drawn, flow]);
  const changed = !dequal(draft, published);
  const autosave = useAutosave(flow.key, changed ? draft : undefined);

  const leaveAfter = (work: () => Promise<unknown>, ...path: string[]) =>
    autosave.closeWith(work).then(() => leaveSaved(() => navigate('designer', ...path)), showError);
  const rename = (key: string) =>
    leaveAfter(
      () => saveDraft({ ...draft, base: 0, flow: renameFlow(draft.flow, key) }).then(() => discardDraft(flow.key)),
      key,
    );

  function download() {
    if (!flowSchema.safeParse(draft.flow).success) return void message.warning(t('file.unfinished'));
    const { name, text } = fileOf(draft);
    saveFile(new Blob([text]), name);
  }
  const menu = [
    { key: 'save', icon: <DownloadOutlined aria-hidden />, label: t('file.save'), onClick: download },
    {
      key: 'discard',
      icon: <DeleteOutlined aria-hidden />,
      label: t('discard.button'),
      danger: true,
      disabled: !changed,
      onClick: () => confirmDiscard(nameOf(flow), published?.base, () => leaveAfter(() => discardDraft(flow.key))),
    },
  ];
  const obstacle = problems.some(({ severity }) => severity === 'error')
    ? t('problems.blocking')
    : changed
      ? undefined
      : t('publish.unchanged');
  const draftState = `${t(origin.base ? 'state.draftOf' : 'state.new', { version: origin.base })} · ${t(autosave.saving ? 'state.saving' : 'state.saved')}`;

  const actions = (
    <>
      <Segmented
        aria-label={t('views.label')}
        options={(['diagram', 'fields'] as const).map((value) => ({ value, label: t(`views.${value}`) }))}
        value={view}
        onChange={(next) => store.setState({ view: next })}
      />
      <IconButton
        size="middle"
        label={t('undo')}
        icon={<UndoOutlined />}
        disabled={pastStates.length === 0}
        onClick={undo}
      />
      <IconButton
        size="middle"
        label={t('redo')}
        icon={<RedoOutlined />}
        disabled={futureStates.length === 0}
        onClick={redo}
      />
      <Dropdown trigger={['click']} autoFocus menu={{ items: menu }}>
        <IconButton size="middle" label={t('more')} icon={<EllipsisOutlined />} />
      </Dropdown>
      <Publish draft={draft} obstacle={obstacle} onPublished={(next) => setStored({ draft: next, published: next })} />
    </>
  );

  return (
    <EditorContext value={store}>
      <Page
        fill
        back={hrefOf('designer')}
        title={nameOf(flow)}
        subtitle={changed ? draftState : t('state.published', { version: origin.base })}
        actions={actions}
      >
        <div className="editor">
          {autosave.error !== undefined && (
            <Alert banner type="error" title={t('state.failed', { cause: errorText(autosave.error) })} />
          )}
          <div className="editor-views">
            <ReactFlowProvider>
              <Board problems={problems} covered={view !== 'diagram'} />
            </ReactFlowProvider>
            {view === 'fields' && <FieldList problems={problems} />}
          </div>
          <ProblemsPanel problems={problems} />
        </div>
        <Properties onRenameFlow={rename} />
      </Page>
    </EditorContext>
  );
}
