import { PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { Panel } from './Page.tsx';

interface ListPanelProps {
  title: string;
  hint: string;
  add?: { label: string; onClick(): void };
  children: ReactNode;
}

/** The frame of a `RecordTable`: what the list is for, and the button that adds to it. */
export function ListPanel({ title, hint, add, children }: ListPanelProps) {
  return (
    <Panel
      flush
      title={title}
      extra={
        <>
          <span className="lz-panel-note">{hint}</span>
          {add && (
            <Button icon={<PlusOutlined aria-hidden />} onClick={add.onClick}>
              {add.label}
            </Button>
          )}
        </>
      }
    >
      {children}
    </Panel>
  );
}
