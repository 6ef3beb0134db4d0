import { Tabs } from 'antd';
import { navigate, useRoute } from '../shared/navigation.ts';
import { Page } from '../shared/Page.tsx';
import { Access } from './Access.tsx';
import { WorkingCalendar } from './calendar/WorkingCalendar.tsx';
import { Extensions } from './extensions/Extensions.tsx';
import { Notices } from './notices/Notices.tsx';
import { NumberSeries } from './numbers/NumberSeries.tsx';
import { Register } from './numbers/Register.tsx';
import { useT } from './strings.ts';
import { Workspace } from './Workspace.tsx';
import './settings.css';

const TABS = [
  ['calendar', WorkingCalendar],
  ['numbers', NumberSeries],
  ['register', Register],
  ['extensions', Extensions],
  ['notices', Notices],
  ['access', Access],
  ['workspace', Workspace],
] as const;

export default function SettingsScreen() {
  const t = useT();
  const wanted = useRoute(({ path }) => path[0]);
  const [active] = TABS.find(([key]) => key === wanted) ?? TABS[0];
  return (
    <Page title={t('title')}>
      <Tabs
        className="lz-settings"
        activeKey={active}
        onChange={(key) => navigate('settings', key)}
        destroyOnHidden
        items={TABS.map(([key, Tab]) => ({ key, label: t(`tab.${key}`), children: <Tab /> }))}
      />
    </Page>
  );
}
