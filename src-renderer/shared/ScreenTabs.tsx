import { Tabs } from 'antd';
import type { ComponentType, ReactNode } from 'react';
import { navigate, type ScreenName, useRoute } from './navigation.ts';

interface ScreenTabsProps<Key extends string> {
  screen: ScreenName;
  className?: string;
  tabs: readonly (readonly [Key, ComponentType])[];
  labelOf(key: Key): ReactNode;
  /** A tab keeps what was begun in it while another is shown. */
  keep?: boolean;
}

/** The first part of the address names the tab. */
export function ScreenTabs<Key extends string>({ screen, className = '', tabs, labelOf, keep }: ScreenTabsProps<Key>) {
  const wanted = useRoute(({ path }) => path[0]);
  const [active] = tabs.find(([key]) => key === wanted) ?? tabs[0] ?? [];
  return (
    <Tabs
      className={`lz-tabs ${className}`}
      activeKey={active}
      onChange={(key) => navigate(screen, key)}
      destroyOnHidden={!keep}
      items={tabs.map(([key, Tab]) => ({ key, label: labelOf(key), children: <Tab /> }))}
    />
  );
}
