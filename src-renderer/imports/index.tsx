import { Tabs } from 'antd';
import { navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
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
  const wanted = useRoute(({ path }) => path[0]);
  const tabs = TABS.filter(([key]) => admin || key === 'flows');
  const [active] = tabs.find(([key]) => key === wanted) ?? TABS[0];
  return (
    <Page title={t('title')} subtitle={t('subtitle')}>
      <Tabs
        className="lz-imports"
        activeKey={active}
        onChange={(key) => navigate('imports', key)}
        items={tabs.map(([key, Tab]) => ({ key, label: t(`tab.${key}`), children: <Tab /> }))}
      />
    </Page>
  );
}
