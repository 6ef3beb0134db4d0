import { App } from 'antd';
import { client, type Inputs } from '../../shared/api.ts';
import { useCommon } from '../../shared/strings.ts';
import { useT } from '../strings.ts';
import { ImpactView, isHarmless } from './ImpactView.tsx';

type Change = Inputs['directory']['impact'];

/** Previews a change to the directory, and asks only where it would leave something with nobody. */
export function useReview() {
  const t = useT();
  const common = useCommon();
  const { modal } = App.useApp();

  async function accepts(change: Change): Promise<boolean> {
    const impact = await client.directory.impact(change);
    if (isHarmless(impact)) return true;
    return modal.confirm({
      title: t('impact.title'),
      content: <ImpactView impact={impact} />,
      width: 720,
      centered: true,
      okText: t('impact.proceed'),
      okButtonProps: { danger: true },
      cancelText: common('cancel'),
      focusable: { autoFocusButton: 'cancel' },
    });
  }
  return {
    accepts,
    /** For a form, which stays open with what was typed when this throws. */
    async require(change: Change): Promise<void> {
      if (!(await accepts(change))) throw new Error(t('impact.declined'));
    },
  };
}
