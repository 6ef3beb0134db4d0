import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo } from 'react';
import { type FlowFile, kindOf } from '../../src-main/core/flow/schema.ts';
import { distance, type Point, toward } from './geometry.ts';
import type { Arrow, Route } from './routing/routes.ts';

export type ArrowTone =
  'error' | 'warning' | 'against' | 'untaken' | 'taken' | 'returned' | 'added' | 'removed' | 'changed';
type ArrowData = { route: Route; text: string; condition?: string; tone?: ArrowTone };
export type ArrowEdge = Edge<ArrowData, 'arrow'>;

const CORNER = 8;
const HEAD = { length: 8, halfWidth: 4.5 };

/** A disposal without a name shows its condition, or else its key where a person will choose it by that. */
export function arrowsOf({ statuses, disposals }: FlowFile): Arrow[] {
  const manned = new Set(statuses.filter((status) => ['start', 'task'].includes(kindOf(status))).map(({ key }) => key));
  return disposals.map(({ key, name, when, from, to }) => ({
    id: key,
    from,
    to,
    label: name ?? when ?? (manned.has(from) ? key : ''),
  }));
}

export function arrowEdge(arrow: Arrow, data: Omit<ArrowData, 'text'>): ArrowEdge {
  const { id, from, to, label } = arrow;
  return { id, type: 'arrow', source: from, target: to, ariaLabel: label || id, data: { ...data, text: label } };
}

const at = ({ x, y }: Point) => `${x} ${y}`;

export function roundedPath(points: readonly Point[]): string {
  return points
    .map((point, index) => {
      const [before, after] = [points[index - 1], points[index + 1]];
      if (!before) return `M${at(point)}`;
      if (!after) return `L${at(toward(point, before, HEAD.length / 2))}`;
      const radius = Math.min(CORNER, distance(before, point) / 2, distance(point, after) / 2);
      return `L${at(toward(point, before, radius))}Q${at(point)} ${at(toward(point, after, radius))}`;
    })
    .join('');
}

export const diamondPath = ({ x, y }: Point): string => `M${x} ${y - 6}l6 6-6 6-6-6Z`;

export function headPath([before, tip]: readonly Point[]): string {
  if (!before || !tip) return '';
  const base = toward(tip, before, HEAD.length);
  const spread = HEAD.halfWidth / HEAD.length;
  const [x, y] = [(tip.y - base.y) * spread, (base.x - tip.x) * spread];
  return `M${at(tip)}L${base.x + x} ${base.y + y}L${base.x - x} ${base.y - y}Z`;
}

export const DisposalArrow = memo(function DisposalArrow({ data, selected, selectable }: EdgeProps<ArrowEdge>) {
  if (!data) return null;
  const { route, text, condition, tone } = data;
  const { points, label } = route;
  const [start] = points;
  const state = { 'data-tone': tone, 'data-selected': selected || undefined };
  return (
    <g className="arrow" {...state}>
      <BaseEdge path={roundedPath(points)} interactionWidth={12} />
      <path className="arrow-head" d={headPath(points.slice(-2))} />
      {condition && start && <path className="arrow-condition" d={diamondPath(start)} />}
      {label && (
        // A click here reaches the arrow, since React's events pass through portals.
        <EdgeLabelRenderer>
          <div
            className="arrow-label nopan"
            {...state}
            data-selectable={selectable || undefined}
            title={[...new Set([text, condition ?? text])].join('\n')}
            style={{ left: label.x + label.width / 2, top: label.y, maxWidth: label.width + 8 }}
          >
            {text}
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});
