import { useMutation } from '@tanstack/react-query';
import { Alert, Button } from 'antd';
import type { ReactNode } from 'react';
import type { Refusal, RefusalCode } from '../../../src-main/core/refusals/refusal.ts';
import { Dialog } from '../../shared/Dialog.tsx';
import { ErrorAlert, type Problem, problemsOf } from '../../shared/errors.tsx';
import { bringIntoView } from '../../shared/focus.ts';
import { useLanguage } from '../../shared/preferences.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import type { Acting, Choice } from './useActing.ts';

export interface DialogProps {
  acting: Acting;
  /** Closes the dialog and points at these in the form. */
  onProblems?(problems: Problem[]): void;
  onClose(): void;
}

interface CommandDialogProps extends DialogProps {
  title: string;
  verb?: string;
  /** Undefined while something that it needs is still to be chosen. */
  choice: Choice | undefined;
  /** Why the engine would refuse it as it stands. */
  refusal?: Refusal;
  danger?: boolean;
  children: ReactNode;
}

/** What a person has simply not got to yet: the dialog marks these itself. */
const UNFINISHED: RefusalCode[] = ['opinion-required', 'empty-choice', 'one-lead'];

export function CommandDialog(props: CommandDialogProps) {
  const { title, verb = title, choice, refusal, danger, acting, onProblems, onClose, children } = props;
  const t = useT();
  const common = useCommon();
  const language = useLanguage();
  const command = useMutation({ mutationFn: acting.perform, onSuccess: onClose });
  const problems = refusal?.problems ?? problemsOf(command.error);
  const toForm = onProblems && problems.length > 0;
  const unfinished = refusal && UNFINISHED.includes(refusal.code);
  const warning = !unfinished && !command.isPending && refusal?.message[language];

  return (
    <Dialog
      width={620}
      atTop
      className="action-dialog"
      title={title}
      closable={!command.isPending}
      keyboard={!command.isPending}
      onCancel={onClose}
      footer={
        <>
          <span className="action-unfinished" aria-live="polite">
            {unfinished && refusal.message[language]}
          </span>
          <Button disabled={command.isPending} onClick={toForm ? () => onProblems(problems) : onClose}>
            {toForm ? t('send.toForm') : common('cancel')}
          </Button>
          <Button
            type="primary"
            danger={danger}
            disabled={!command.isPending && (!choice || refusal !== undefined)}
            loading={command.isPending}
            onClick={() => choice && command.mutate(choice)}
          >
            {verb}
          </Button>
        </>
      }
    >
      <div className="action-body" inert={command.isPending}>
        {children}
        {warning ? (
          <Alert ref={bringIntoView} type="warning" showIcon title={warning} />
        ) : (
          <ErrorAlert error={command.error} />
        )}
      </div>
    </Dialog>
  );
}
