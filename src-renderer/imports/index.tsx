import { Page } from '../shared/Page.tsx';
import { ScreenTabs } from '../shared/ScreenTabs.tsx';
import { useSession } from '../shared/session.ts';
import { LiveData } from './LiveData.tsx';
import { People } from './People.tsx';
import { useT } from './strings.ts';
import { Workflows } from './Workflows.tsx';
import './imports.css';

const TABS = [
  ['flows', Workflows],
  ['data', LiveData],
  ['people', People],
] as const;

export default function ImportScreen() {
  const t = useT();
  const { admin } = useSession();
  const tabs = TABS.filter(([key]) => admin || key === 'flows');
  return (
    <Page title={t('title')} subtitle={t('subtitle')}>
      <ScreenTabs keep screen="imports" tabs={tabs} labelOf={(key) => t(`tab.${key}`)} />
    </Page>
  );
}
