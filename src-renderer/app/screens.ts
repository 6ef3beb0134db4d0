import {
  ApartmentOutlined,
  DashboardOutlined,
  ExperimentOutlined,
  FileSearchOutlined,
  FolderOpenOutlined,
  ImportOutlined,
  InboxOutlined,
  ReconciliationOutlined,
  SettingOutlined,
  TeamOutlined,
  ToolOutlined,
} from '@ant-design/icons';
import type { ComponentType } from 'react';
import Inbox from '../inbox/index.tsx';
import { deferred } from '../shared/deferred.tsx';
import type { ScreenName } from '../shared/navigation.ts';
import type { Session } from '../shared/session.ts';

export interface Screen {
  name: ScreenName;
  group: 'work' | 'flows' | 'organisation';
  Icon: ComponentType<{ 'aria-hidden': boolean }>;
  right?: 'admin' | 'designer';
}

const SCREENS: Screen[] = [
  { name: 'inbox', group: 'work', Icon: InboxOutlined },
  { name: 'instances', group: 'work', Icon: FileSearchOutlined },
  { name: 'designer', group: 'flows', Icon: ApartmentOutlined, right: 'designer' },
  { name: 'stepper', group: 'flows', Icon: ExperimentOutlined, right: 'designer' },
  { name: 'operations', group: 'flows', Icon: ToolOutlined, right: 'admin' },
  { name: 'queues', group: 'flows', Icon: DashboardOutlined, right: 'admin' },
  { name: 'zones', group: 'flows', Icon: FolderOpenOutlined, right: 'admin' },
  { name: 'reconcile', group: 'flows', Icon: ReconciliationOutlined, right: 'admin' },
  { name: 'directory', group: 'organisation', Icon: TeamOutlined },
  { name: 'imports', group: 'organisation', Icon: ImportOutlined, right: 'designer' },
  { name: 'settings', group: 'organisation', Icon: SettingOutlined, right: 'admin' },
];

export const screensFor = (session: Session): Screen[] => SCREENS.filter(({ right }) => !right || session[right]);

const OTHER_SCREENS = import.meta.glob<ComponentType>(['../*/index.tsx', '!../inbox/*'], { import: 'default' });

/** Each screen is the default export of its folder's index.tsx. All but the first are fetched when first shown. */
export const SCREEN_COMPONENTS = new Map<string | undefined, ComponentType>([
  ['inbox', Inbox],
  ...Object.entries(OTHER_SCREENS).map(([file, load]) => [file.split('/')[1], deferred(load)] as const),
]);
