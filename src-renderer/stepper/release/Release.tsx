import { Page } from '../../shared/Page.tsx';
import { ScreenTabs } from '../../shared/ScreenTabs.tsx';
import { useSession } from '../../shared/session.ts';
import { useT } from '../strings.ts';
import { Captures } from './Captures.tsx';
import { Deployments } from './Deployments.tsx';
import { Flows } from './Flows.tsx';

const TABS = [
  ['flows', Flows],
  ['deployments', Deployments],
  ['captured', Captures],
] as const;

export function Release() {
  const t = useT();
  const { admin } = useSession();
  const tabs = TABS.filter(([key]) => admin || key !== 'captured');
  return (
    <Page title={t('release.title')} subtitle={t('release.subtitle')}>
      <ScreenTabs screen="stepper" tabs={tabs} labelOf={(key) => t(`release.${key}`)} />
    </Page>
  );
}
