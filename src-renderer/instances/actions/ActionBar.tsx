import { DownOutlined, SendOutlined } from '@ant-design/icons';
import { useMutation } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { type ReactNode, useState } from 'react';
import type { InboxAction } from '../../../src-main/core/command.ts';
import type { Offer, Offers } from '../../../src-main/core/view/types.ts';
import { focusFirstProblem } from '../../form/DocumentForm.tsx';
import { useBackend } from '../../shared/backend.ts';
import { type Problem, problemsOf, useShowError } from '../../shared/errors.tsx';
import { MenuButton } from '../../shared/MenuButton.tsx';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { ActionDialog } from './ActionDialog.tsx';
import { SendDialog } from './SendDialog.tsx';
import { type Desk, useActing } from './useActing.ts';
import { useNewDraft } from './useNewDraft.ts';
import './actions.css';

/** In the order shown. Whatever else is offered goes in the menu. */
const ON_THE_BAR: InboxAction[] = ['resume', 'claim', 'urge', 'withdraw', 'circulate', 'return', 'save', 'reply'];

interface ActionBarProps {
  desk: Desk;
  offers: Offer[];
  onShowForm(): void;
  children: ReactNode;
}

export function ActionBar({ desk, offers, onShowForm, children }: ActionBarProps) {
  const t = useT();
  const common = useCommon();
  const { message } = App.useApp();
  const { client } = useBackend();
  const showError = useShowError();
  const acting = useActing(desk);
  const isNew = useNewDraft(desk);
  const { actor, view, item, draft } = desk;
  // A dialog keeps the offers that it opened with. If the document moves meanwhile, its preview says so.
  const [open, setOpen] = useState<{ action: InboxAction; offers: Offer[]; unavailable?: Offers['unavailable'] }>();
  const byAction = Map.groupBy(offers, ({ command }) => command.action);
  const ask = (action: InboxAction) => setOpen({ action, offers: byAction.get(action) ?? [] });

  function pointAtForm(problems: Problem[]) {
    draft.showRefusal(problems);
    setOpen(undefined);
    onShowForm();
    void message.warning(t('bar.incomplete'));
    focusFirstProblem();
  }

  const direct = useMutation({
    mutationFn: acting.perform,
    onError: (error) => (problemsOf(error).length > 0 ? pointAtForm(problemsOf(error)) : showError(error)),
  });

  /** What is typed decides which disposals are open, so the engine is asked again, and has the last word on the form. */
  const prepareSend = useMutation({
    async mutationFn() {
      const offered = await client.instances.offers({ id: view.id, actor, fields: draft.changes.fields });
      const sends = offered.actions.filter(({ command }) => command.action === 'send' && command.item === item?.id);
      const trial = !draft.isComplete && sends[0] && acting.intentOf({ ...sends[0].command, opinion: '…' });
      const problems = trial ? (await client.commands.preview(trial)).refusal?.problems : undefined;
      if (problems) return pointAtForm(problems);
      const unavailable = offered.unavailable.filter((closed) => closed.item === item?.id);
      setOpen({ action: 'send', offers: sends, unavailable });
    },
    onError: showError,
  });

  const busy = direct.isPending || draft.hasFilesOut;
  function button(action: InboxAction) {
    const [offer] = byAction.get(action) ?? [];
    const atOnce = action === 'save' || action === 'claim';
    return (
      offer && (
        <Button
          key={action}
          type={action === 'reply' ? 'primary' : 'default'}
          disabled={busy || (action === 'save' && !draft.dirty && !isNew)}
          onClick={() => (atOnce ? direct.mutate(offer.command) : ask(action))}
        >
          {common(`action.${action}`)}
        </Button>
      )
    );
  }
  const more = [...byAction.keys()]
    .filter((action) => !ON_THE_BAR.includes(action) && action !== 'read' && action !== 'send')
    .map((action) => ({
      key: action,
      label: common(`action.${action}`),
      danger: action === 'void',
      onClick: () => ask(action),
    }));

  const dialog = {
    desk,
    acting,
    offers: open?.offers ?? [],
    onProblems: pointAtForm,
    onClose: () => setOpen(undefined),
  };
  return (
    <>
      {(desk.item || offers.some(({ command }) => command.action !== 'read')) && (
        <div className="action-bar" role="toolbar" aria-label={t('bar.label')}>
          <div className="action-standing">{children}</div>
          {more.length > 0 && (
            <MenuButton items={more} placement="topRight" disabled={busy}>
              <Button type="text" icon={<DownOutlined aria-hidden />} iconPlacement="end">
                {t('bar.more')}
              </Button>
            </MenuButton>
          )}
          {ON_THE_BAR.map(button)}
          {item && !item.capacity && (
            <Button
              type="primary"
              icon={<SendOutlined aria-hidden />}
              disabled={busy || item.blocked !== undefined}
              onClick={() => prepareSend.mutate()}
            >
              {common('action.send')}
            </Button>
          )}
        </div>
      )}
      {open?.action === 'send' && <SendDialog {...dialog} unavailable={open.unavailable ?? []} />}
      {open && open.action !== 'send' && open.action !== 'save' && open.action !== 'start' && (
        <ActionDialog {...dialog} action={open.action} />
      )}
    </>
  );
}
