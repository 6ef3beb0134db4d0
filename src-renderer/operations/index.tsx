import { UserSwitchOutlined } from '@ant-design/icons';
import { Button, Tabs } from 'antd';
import { useState } from 'react';
import { navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { Audit } from './Audit.tsx';
import { HeatMap } from './HeatMap.tsx';
import { HandoverDialog } from './repair/HandoverDialog.tsx';
import { Search } from './Search.tsx';
import { Stuck } from './Stuck.tsx';
import { useT } from './strings.ts';
import { Versions } from './Versions.tsx';
import './operations.css';

const TABS = [
  ['stuck', Stuck],
  ['search', Search],
  ['versions', Versions],
  ['heat', HeatMap],
  ['audit', Audit],
] as const;

export default function Operations() {
  const t = useT();
  const wanted = useRoute(({ path }) => path[0]);
  const [active] = TABS.find(([key]) => key === wanted) ?? TABS[0];
  const [handingOver, setHandingOver] = useState(false);
  return (
    <Page
      title={t('title')}
      actions={
        <Button icon={<UserSwitchOutlined aria-hidden />} onClick={() => setHandingOver(true)}>
          {t('handover.open')}
        </Button>
      }
    >
      <Tabs
        className="ops-tabs"
        activeKey={active}
        onChange={(key) => navigate('operations', key)}
        destroyOnHidden
        items={TABS.map(([key, Tab]) => ({ key, label: t(`tab.${key}`), children: <Tab /> }))}
      />
      {handingOver && <HandoverDialog onClose={() => setHandingOver(false)} />}
    </Page>
  );
}
