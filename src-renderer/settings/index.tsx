import { Page } from '../shared/Page.tsx';
import { ScreenTabs } from '../shared/ScreenTabs.tsx';
import { Access } from './access/Access.tsx';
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
  return (
    <Page title={t('title')}>
      <ScreenTabs className="lz-settings" screen="settings" tabs={TABS} labelOf={(key) => t(`tab.${key}`)} />
    </Page>
  );
}
