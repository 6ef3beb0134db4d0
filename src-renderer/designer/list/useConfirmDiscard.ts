import { useConfirm } from '../../shared/confirm.ts';
import { useT } from '../strings.ts';

/** `version`: the published version that stays, if there is one. */
export function useConfirmDiscard() {
  const t = useT();
  const confirm = useConfirm();
  return (name: string, version: number | undefined, discard: () => Promise<unknown>) =>
    confirm(
      {
        title: t('discard.title', { name }),
        content: t(version ? 'discard.keeps' : 'discard.all', { version }),
        okText: t('discard.button'),
      },
      discard,
    );
}
