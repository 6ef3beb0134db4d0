import { ClockCircleOutlined, ExclamationOutlined, NumberOutlined, PushpinOutlined } from '@ant-design/icons';
import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import { memo } from 'react';
import { kindOf, nameOf, type Status } from '../../src-main/core/flow/schema.ts';
import { BOX, type Point } from './geometry.ts';
import { KindIcon } from './KindIcon.tsx';
import { cutToFit } from './routing/labels.ts';
import { useT } from './strings.ts';

export type StatusTone =
  'error' | 'warning' | 'unvisited' | 'visited' | 'current' | 'parked' | 'hot' | 'added' | 'removed' | 'changed';
type StatusData = { status: Status; caption: string; tone?: StatusTone };
export type StatusNode = Node<StatusData, 'status'>;

export function statusNode(position: Point, data: StatusData): StatusNode {
  const { status } = data;
  return { id: status.key, type: 'status', position, data, ...BOX, measured: BOX, ariaLabel: nameOf(status) };
}

/** The room for a name on one line. A longer one is set smaller, on two. */
const NAME = { width: 102, fontSize: 14 };

export const StatusBox = memo(function StatusBox({ data, isConnectable }: NodeProps<StatusNode>) {
  const t = useT();
  const { status, caption, tone } = data;
  const name = nameOf(status);
  const kind = kindOf(status);
  const final = kind === 'end' || kind === 'handoff';
  return (
    <div
      className="status-box"
      data-kind={kind}
      data-tone={tone}
      data-long={cutToFit(name, NAME.width, NAME.fontSize) !== name || undefined}
      data-noted={status.note ? true : undefined}
      title={`${name}\n${caption}`}
    >
      <KindIcon kind={kind} several={'mode' in status && (status.mode ?? 'any') !== 'any'} />
      <span className="status-words">
        <span className="status-name">{name}</span>
        <span className="status-caption">{caption}</span>
      </span>
      <span className="status-badges">
        {status.number && <NumberOutlined aria-label={t('numbered')} title={t('numbered')} />}
        {status.note && <PushpinOutlined className="status-note" aria-label={status.note} title={status.note} />}
        {'deadline' in status && <ClockCircleOutlined aria-label={t('timed')} title={t('timed')} />}
        {(tone === 'error' || tone === 'warning') && (
          <ExclamationOutlined className="status-problem" aria-label={t(tone)} title={t(tone)} />
        )}
      </span>
      <Handle type="target" position={Position.Top} isConnectable={isConnectable} isConnectableStart={false} />
      {Object.values(Position).map((side) => (
        <Handle key={side} id={side} type="source" position={side} isConnectable={isConnectable && !final} />
      ))}
    </div>
  );
});
