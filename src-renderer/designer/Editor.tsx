import { PlayCircleOutlined, RedoOutlined, UndoOutlined } from '@ant-design/icons';
import { ReactFlowProvider } from '@xyflow/react';
import { Alert, Button, Segmented } from 'antd';
import { dequal } from 'dequal';
import { useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { type FlowFile, nameOf } from '../../src-main/core/flow/schema.ts';
import type { Scenario } from '../../src-main/core/scenario/file.ts';
import { useErrorText, useShowError } from '../shared/errors.tsx';
import { IconButton } from '../shared/IconButton.tsx';
import { hrefOf, leaveSaved, navigate } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { openStepper } from '../stepper/open.ts';
import { Board } from './board/Board.tsx';
import { discardDraft, type Stored, saveDraft } from './drafts.ts';
import { renameFlow } from './edits/rename.ts';
import { FieldList } from './fields/FieldList.tsx';
import { FormPreview } from './fields/FormPreview.tsx';
import { History } from './history/History.tsx';
import { useConfirmDiscard } from './list/useConfirmDiscard.ts';
import { MoreMenu } from './MoreMenu.tsx';
import { ProblemsPanel } from './ProblemsPanel.tsx';
import { ProofStatus } from './ProofStatus.tsx';
import { Publish } from './Publish.tsx';
import { Properties } from './properties/Properties.tsx';
import { ShortcutList } from './ShortcutList.tsx';
import { createEditorStore, EditorContext } from './store.ts';
import { useT } from './strings.ts';
import { useAutosave } from './useAutosave.ts';
import { useCommands, useShortcuts } from './useCommands.ts';
import { useProblems } from './useProblems.ts';

interface EditorProps extends Stored {
  /** The draft with a position for every status, and the way back from that to what its file should say. */
  drawn: { flow: FlowFile; toFile(flow: FlowFile): FlowFile };
  /** Reads the flow again, after its current version has changed. */
  onReopen(): void;
}

export function Editor({ drawn, onReopen, ...opened }: EditorProps) {
  const t = useT();
  const errorText = useErrorText();
  const showError = useShowError();
  const confirmDiscard = useConfirmDiscard();
  const [store] = useState(() => createEditorStore(drawn.flow));
  const [{ draft: origin, published }, setStored] = useState<Stored>(opened);
  const flow = useStore(store, (state) => state.flow);
  const view = useStore(store, (state) => state.view);
  const { pastStates, futureStates } = useStore(store.temporal);
  const { problems, design, revision, faulty, formFaulty, exhaustive, setProved } = useProblems(flow);
  const commands = useCommands(store);
  useShortcuts(store, commands);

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
  const discard = () => confirmDiscard(nameOf(flow), published?.base, () => leaveAfter(() => discardDraft(flow.key)));
  const step = (scenario?: Scenario) => openStepper({ flow: draft.flow, text: draft.text, scenario });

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
        options={(['diagram', 'fields', 'history'] as const).map((value) => ({ value, label: t(`views.${value}`) }))}
        value={view}
        onChange={(next) => store.setState({ view: next })}
      />
      <IconButton
        size="middle"
        label={t('undo')}
        icon={<UndoOutlined />}
        disabled={pastStates.length === 0}
        onClick={commands.undo}
      />
      <IconButton
        size="middle"
        label={t('redo')}
        icon={<RedoOutlined />}
        disabled={futureStates.length === 0}
        onClick={commands.redo}
      />
      <MoreMenu draft={draft} commands={commands} onDiscard={changed ? discard : undefined} />
      <Button
        icon={<PlayCircleOutlined aria-hidden />}
        disabled={faulty}
        title={faulty ? t('proof.blocked') : undefined}
        onClick={() => step()}
      >
        {t('stepThrough')}
      </Button>
      <Publish draft={draft} obstacle={obstacle} onPublished={(next) => setStored({ draft: next, published: next })} />
    </>
  );
  const proof = faulty ? t('proof.blocked') : <ProofStatus key={revision} design={design} onProved={setProved} />;

  return (
    <EditorContext value={store}>
      <ReactFlowProvider>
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
              <Board problems={problems} covered={view !== 'diagram'} />
              {view === 'fields' && (
                <div className="field-view">
                  <FieldList problems={problems} />
                  {design.fields && <FormPreview file={design} faulty={formFaulty} />}
                </div>
              )}
              {view === 'history' && (
                <History
                  flowKey={flow.key}
                  published={published !== undefined}
                  draft={changed ? draft.flow : undefined}
                  onRestored={onReopen}
                />
              )}
            </div>
            <ProblemsPanel problems={problems} proof={proof} exhaustive={exhaustive} onPlay={step} />
          </div>
          {view !== 'history' && <Properties onRenameFlow={rename} />}
        </Page>
        <ShortcutList />
      </ReactFlowProvider>
    </EditorContext>
  );
}
