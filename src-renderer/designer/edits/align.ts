import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { snap } from '../../canvas/geometry.ts';
import { moveStatuses } from './positions.ts';

export const ALIGNMENTS = ['column', 'row', 'across', 'down'] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

/** A column forms under the topmost status, and a row beside the leftmost. Spacing keeps the outermost two in place. */
export function align(flow: FlowFile, keys: readonly string[], how: Alignment): FlowFile {
  const along = how === 'row' || how === 'across' ? 'x' : 'y';
  const boxes = flow.statuses
    .flatMap(({ key, position }) => (position && keys.includes(key) ? [{ key, position }] : []))
    .sort((a, b) => a.position[along] - b.position[along]);
  const [first, last] = [boxes[0]?.position, boxes.at(-1)?.position];
  if (!first || !last || boxes.length < 2) return flow;
  const gap = (last[along] - first[along]) / (boxes.length - 1);
  const placed = boxes.map(({ key, position }, index) => {
    if (how === 'column' || how === 'row') return [key, { ...first, [along]: position[along] }] as const;
    return [key, snap({ ...position, [along]: first[along] + index * gap })] as const;
  });
  return moveStatuses(flow, new Map(placed));
}
