import {
  ApiOutlined,
  DownOutlined,
  ExperimentOutlined,
  FolderAddOutlined,
  FolderOpenOutlined,
} from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import type { MenuProps } from 'antd';
import icon from '../../resources/icons/icon.svg';
import { MenuButton } from '../shared/MenuButton.tsx';
import { useSession } from '../shared/session.ts';
import { useT } from './strings.ts';
import { useWorkspaceActions } from './workspaces.tsx';

export function Brand() {
  const t = useT();
  const { name, mode, sample } = useSession().workspace;
  return (
    <>
      <img src={icon} alt="" />
      <span className="lz-nav-text">
        <strong>{t('product')}</strong>
        <small title={name}>{name}</small>
        <span className="lz-mode" data-mode={mode}>
          {t(`mode.${sample && mode !== 'test' ? 'sample' : mode}`)}
        </span>
      </span>
    </>
  );
}

export function WorkspaceMenu({ desktop }: { desktop: Desktop.Api }) {
  const t = useT();
  const { name, sample } = useSession().workspace;
  const workspaces = useWorkspaceActions(desktop);
  const { data } = useQuery({ queryKey: ['workspaces'], queryFn: () => desktop.workspaces() });
  const recent = (data?.recent ?? []).map((workspace) => ({
    key: workspace.path,
    label: (
      <span className="lz-recent">
        {workspace.name} <small>{workspace.path}</small>
      </span>
    ),
    onClick: () => workspaces.open(workspace.path),
  }));
  const items: MenuProps['items'] = [
    { key: 'create', icon: <FolderAddOutlined />, label: t('workspace.create'), onClick: workspaces.create },
    { key: 'open', icon: <FolderOpenOutlined />, label: t('workspace.open'), onClick: () => workspaces.open() },
    sample
      ? null
      : { key: 'sample', icon: <ExperimentOutlined />, label: t('workspace.sample'), onClick: workspaces.openSample },
    { key: 'manage', icon: <ApiOutlined />, label: t('workspace.connections'), onClick: workspaces.manage },
    recent.length > 0 ? { type: 'group', label: t('workspace.recent'), children: recent } : null,
  ];
  return (
    <>
      <MenuButton items={items}>
        <button type="button" className="lz-nav-card">
          <span className="lz-unseen">{t('workspace.menu', { name })}</span>
          <Brand />
          <DownOutlined aria-hidden />
        </button>
      </MenuButton>
      {workspaces.dialog}
    </>
  );
}
