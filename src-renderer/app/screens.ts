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
import { type ComponentType, lazy } from 'react';
import type { ScreenName } from '../shared/navigation.ts';
import type { Session } from '../shared/session.ts';

export interface Screen {
  name: ScreenName;
  group: 'work' | 'flows' | 'organisation';
  Icon: ComponentType<{ 'aria-hidden': boolean }>;
  right?: 'admin' | 'designer';
}

export const SCREENS: Screen[] = [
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

/** Each screen is the default export of its folder's index.tsx, fetched when first shown. */
export const SCREEN_COMPONENTS = new Map(
  Object.entries(import.meta.glob<{ default: ComponentType }>('../*/index.tsx')).map(([file, load]) => [
    file.split('/')[1],
    lazy(load),
  ]),
);
