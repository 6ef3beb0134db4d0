import { App } from 'antd';
import type { Action } from '../../../src-main/core/command.ts';
import type { Flow } from '../../../src-main/core/flow/flow.ts';
import type { DocumentView, HeldItem } from '../../../src-main/core/view/types.ts';
import { afterSaving } from '../../form/edits.ts';
import type { Draft } from '../../form/useDraft.ts';
import { useBackend } from '../../shared/backend.ts';
import { useNames } from '../../shared/directory.ts';
import { problemsOf } from '../../shared/errors.tsx';
import { leaveSaved } from '../../shared/navigation.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { type Intent, submit } from './submit.ts';

/** What a dialog decides. Who acts, on which document, and with which edits, is added to it. */
export type Choice = Omit<Intent, 'actor' | 'instance'>;

export interface Desk {
  actor: string;
  view: DocumentView;
  flow: Flow;
  item?: HeldItem;
  draft: Draft;
  /** Called once the person's part in the document is over. */
  onFinished?(): void;
}

const CARRIES_EDITS: Action[] = ['save', 'send', 'return', 'reply'];
const ENDS_MY_PART: Action[] = ['send', 'return', 'reply', 'transfer', 'delegate', 'void'];

export function useActing({ actor, view, item, draft, onFinished }: Desk) {
  const t = useT();
  const common = useCommon();
  const { client } = useBackend();
  const names = useNames();
  const { message } = App.useApp();

  const intentOf = (choice: Choice): Intent => ({
    ...choice,
    actor,
    instance: view.id,
    ...(CARRIES_EDITS.includes(choice.action) && draft.changes),
  });

  function report(action: Action, answer: Awaited<ReturnType<typeof submit>>) {
    if (answer.result !== 'applied') return t('done.queued');
    if (action === 'save') return t('done.save');
    if (action === 'send' && answer.state === 'completed') return t('done.completed');
    const before = new Set(view.todo.map((entry) => entry.item));
    const reached = new Set(answer.todo.filter((entry) => !before.has(entry.item)).map(({ person }) => person));
    const listsEveryone = (answer.todoTotal ?? 0) <= answer.todo.length;
    if (ENDS_MY_PART.includes(action) && listsEveryone && reached.size > 0)
      return t('done.sentTo', { names: names.people([...reached]) });
    return t('done.applied', { action: common(`action.${action}`) });
  }

  async function apply(choice: Choice) {
    try {
      const answer = await submit(intentOf(choice), client);
      if (CARRIES_EDITS.includes(choice.action)) {
        draft.setEdits((edits) => afterSaving(edits, draft.edits));
        draft.clearRefusal();
      }
      return answer;
    } catch (error) {
      if (problemsOf(error).length > 0) draft.showRefusal(problemsOf(error));
      throw error;
    }
  }

  /** An action that cannot carry the edits has them saved first, since it may take the document away. */
  async function perform(choice: Choice): Promise<void> {
    const { action } = choice;
    const savesFirst = item && draft.dirty && action !== 'void' && !CARRIES_EDITS.includes(action);
    if (savesFirst) await apply({ action: 'save', item: item.id });
    void message.success({ key: 'acted', content: report(action, await apply(choice)) });
    if (onFinished && ENDS_MY_PART.includes(action)) leaveSaved(onFinished);
  }

  return { intentOf, perform };
}

export type Acting = ReturnType<typeof useActing>;
