import { App } from 'antd';
import { useShowError } from './errors.tsx';
import { useCommon } from './strings.ts';

/** Asks before something that is hard to undo, then does it, and shows a failure. */
export function useConfirm() {
  const { modal } = App.useApp();
  const common = useCommon();
  const showError = useShowError();
  return (question: { title: string; content?: string; okText?: string }, act: () => Promise<unknown>): void =>
    void modal.confirm({
      okText: common('remove'),
      cancelText: common('cancel'),
      ...question,
      centered: true,
      okButtonProps: { danger: true },
      focusable: { autoFocusButton: 'cancel' },
      onOk: () => act().catch(showError),
    });
}
