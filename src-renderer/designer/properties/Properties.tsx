import { ApartmentOutlined, ArrowRightOutlined, DeleteOutlined, FormOutlined } from '@ant-design/icons';
import type { ReactNode } from 'react';
import { kindOf, nameOf } from '../../../src-main/core/flow/schema.ts';
import { KindIcon } from '../../canvas/KindIcon.tsx';
import { IconButton } from '../../shared/IconButton.tsx';
import { FieldProperties } from '../fields/FieldProperties.tsx';
import { useEditor, useFlow } from '../store.ts';
import { useT } from '../strings.ts';
import { DisposalProperties } from './DisposalProperties.tsx';
import { FlowProperties } from './FlowProperties.tsx';
import { Several } from './Several.tsx';
import { StatusProperties } from './StatusProperties.tsx';

interface Subject {
  icon: ReactNode;
  sort: string;
  name: string;
  body: ReactNode;
  removable?: boolean;
}

const plainIcon = (icon: ReactNode) => (
  <span className="kind-icon" data-kind="task" aria-hidden>
    {icon}
  </span>
);

function useSubject(onRenameFlow: (key: string) => void): Subject {
  const t = useT();
  const flow = useFlow();
  const view = useEditor((state) => state.view);
  const selection = useEditor((state) => state.selection);
  const field = useEditor((state) => state.flow.fields?.find(({ key }) => key === state.field));
  const statuses = flow.statuses.filter(({ key }) => selection.statuses.includes(key));
  const disposals = flow.disposals.filter(({ key }) => selection.disposals.includes(key));
  const [[status], [disposal], count] = [statuses, disposals, statuses.length + disposals.length];
  const whole = { icon: plainIcon(<ApartmentOutlined />), sort: t('sort.flow'), name: nameOf(flow) };
  const flowSubject = { ...whole, body: <FlowProperties onRename={onRenameFlow} /> };

  if (view === 'fields') {
    if (!field) return flowSubject;
    const body = <FieldProperties field={field} />;
    return { icon: plainIcon(<FormOutlined />), sort: t('sort.field'), name: nameOf(field), body, removable: true };
  }
  if (count > 1) {
    const body = <Several statuses={selection.statuses} />;
    return { ...whole, sort: '', name: t('selected', { count }), body, removable: true };
  }
  if (status) {
    const body = <StatusProperties status={status} />;
    return {
      icon: <KindIcon kind={kindOf(status)} />,
      sort: t('sort.status'),
      name: nameOf(status),
      body,
      removable: true,
    };
  }
  if (!disposal) return flowSubject;
  const body = <DisposalProperties disposal={disposal} />;
  return {
    icon: plainIcon(<ArrowRightOutlined />),
    sort: t('sort.disposal'),
    name: nameOf(disposal),
    body,
    removable: true,
  };
}

export function Properties({ onRenameFlow }: { onRenameFlow(key: string): void }) {
  const t = useT();
  const { icon, sort, name, body, removable } = useSubject(onRenameFlow);
  const visit = useEditor((state) => state.visit);
  const remove = useEditor((state) => state.removeSelected);
  return (
    <aside className="properties" aria-label={t('properties')}>
      <header>
        {icon}
        <h2>{name}</h2>
        <span className="lz-faint">{sort}</span>
        {removable && <IconButton label={t('delete')} danger icon={<DeleteOutlined />} onClick={remove} />}
      </header>
      <div key={visit} className="properties-body">
        {body}
      </div>
    </aside>
  );
}
