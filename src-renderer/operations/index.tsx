import { UserSwitchOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useState } from 'react';
import { Page } from '../shared/Page.tsx';
import { ScreenTabs } from '../shared/ScreenTabs.tsx';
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
      <ScreenTabs screen="operations" tabs={TABS} labelOf={(key) => t(`tab.${key}`)} />
      {handingOver && <HandoverDialog onClose={() => setHandingOver(false)} />}
    </Page>
  );
}
