import { kindOf, nameOf, type StatusKind } from '../../../src-main/core/flow/schema.ts';
import { type ArrowEdge, diamondPath, headPath, roundedPath } from '../../canvas/DisposalArrow.tsx';
import { BOX, centreOf, type Rect } from '../../canvas/geometry.ts';
import { cutToFit } from '../../canvas/routing/labels.ts';
import type { StatusNode } from '../../canvas/StatusBox.tsx';
import { PALETTES } from '../../shared/palette.ts';

const INK = PALETTES.light;
const FONT = "system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const OUTLINE: Partial<Record<StatusKind, string>> = { start: INK.success, task: INK.primary, subflow: INK.info };

function Box({ position: { x, y }, data: { status, caption } }: StatusNode) {
  const kind = kindOf(status);
  const round = kind === 'start' || kind === 'end' || kind === 'handoff';
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect {...BOX} rx={round ? 24 : 10} fill={INK.surface} stroke={OUTLINE[kind] ?? INK.textFaint} />
      <text x={BOX.width / 2} y={21} fontSize={14} fontWeight={600} fill={INK.text}>
        {cutToFit(nameOf(status), BOX.width - 16, 14)}
      </text>
      <text x={BOX.width / 2} y={37} fontSize={11} fill={INK.textSoft}>
        {cutToFit(caption, BOX.width - 24, 11)}
      </text>
    </g>
  );
}

function Line({ data }: ArrowEdge) {
  if (!data) return null;
  const { route, condition, tone } = data;
  const [start] = route.points;
  const colour = tone === 'against' ? INK.warning : INK.textFaint;
  return (
    <g stroke={colour} strokeWidth={1.5}>
      <path d={roundedPath(route.points)} fill="none" strokeDasharray={tone === 'against' ? '5 4' : undefined} />
      <path d={headPath(route.points.slice(-2))} fill={colour} stroke="none" />
      {condition && start && <path d={diamondPath(start)} fill={INK.surface} />}
    </g>
  );
}

function Label({ data }: ArrowEdge) {
  const label = data?.route.label;
  if (!label) return null;
  const { x, y } = centreOf(label);
  return (
    <g>
      <rect {...label} rx={10} fill={INK.surface} stroke={INK.border} />
      <text x={x} y={y + 4} fontSize={12} fill={INK.text}>
        {cutToFit(data.text, label.width - 8, 12)}
      </text>
    </g>
  );
}

/** The drawing in plain SVG shapes on white, which office programs read as well as browsers do. */
export function Picture({ nodes, edges, area }: { nodes: StatusNode[]; edges: ArrowEdge[]; area: Rect }) {
  const { x, y, width, height } = area;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role="presentation"
      width={width}
      height={height}
      viewBox={`${x} ${y} ${width} ${height}`}
      fontFamily={FONT}
      textAnchor="middle"
    >
      <rect {...area} fill={INK.surface} />
      {edges.map((edge) => (
        <Line key={edge.id} {...edge} />
      ))}
      {edges.map((edge) => (
        <Label key={edge.id} {...edge} />
      ))}
      {nodes.map((node) => (
        <Box key={node.id} {...node} />
      ))}
    </svg>
  );
}
