import {
  BlockOutlined,
  EditOutlined,
  ExportOutlined,
  FlagOutlined,
  ForkOutlined,
  TeamOutlined,
  ThunderboltOutlined,
  UserOutlined,
} from '@ant-design/icons';
import type { ReactNode } from 'react';
import type { StatusKind } from '../../src-main/core/flow/schema.ts';
import './canvas.css';

const ICONS: Record<StatusKind, ReactNode> = {
  start: <EditOutlined />,
  task: <UserOutlined />,
  auto: <ThunderboltOutlined />,
  split: <ForkOutlined rotate={180} />,
  join: <ForkOutlined />,
  subflow: <BlockOutlined />,
  handoff: <ExportOutlined />,
  end: <FlagOutlined />,
};

/** `several`: a task where more than one person acts. */
export function KindIcon({ kind, several }: { kind: StatusKind; several?: boolean }) {
  return (
    <span className="kind-icon" data-kind={kind} aria-hidden>
      {several ? <TeamOutlined /> : ICONS[kind]}
    </span>
  );
}
