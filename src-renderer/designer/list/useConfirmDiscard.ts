import { App } from 'antd';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';

/** `version`: the published version that stays, if there is one. */
export function useConfirmDiscard() {
  const t = useT();
  const common = useCommon();
  const { modal } = App.useApp();
  return (name: string, version: number | undefined, discard: () => Promise<unknown>) =>
    void modal.confirm({
      title: t('discard.title', { name }),
      content: t(version ? 'discard.keeps' : 'discard.all', { version }),
      okText: t('discard.button'),
      okButtonProps: { danger: true },
      cancelText: common('cancel'),
      onOk: discard,
    });
}
