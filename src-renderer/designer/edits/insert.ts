import type { FlowFile, StatusKind } from '../../../src-main/core/flow/schema.ts';
import { BOX, type Point } from '../../canvas/geometry.ts';
import { BELOW, moveStatuses } from './positions.ts';
import { connect, type Naming, updateDisposal } from './structure.ts';
import { patched } from './values.ts';

/** It has both a way in and a way out. */
export const isPassable = (kind: StatusKind): boolean => !['start', 'end', 'handoff'].includes(kind);

const positionOf = (flow: FlowFile, key: string): Point =>
  flow.statuses.find((status) => status.key === key)?.position ?? { x: 0, y: 0 };

/** On an arrow that runs downwards, everything from its head down moves out of the way. */
function makeRoom(flow: FlowFile, [key, exit]: [string, string], tail: Point, head: Point): FlowFile {
  if (head.y <= tail.y) return flow;
  const dropped = positionOf(flow, key);
  const x = [tail.x, head.x].find((column) => Math.abs(column - dropped.x) < BOX.width / 2) ?? dropped.x;
  const y = Math.max(Math.min(dropped.y, head.y - BELOW), tail.y + BELOW);
  const bottom = exit === key ? y : y + 2 * BELOW;
  const push = Math.max(0, bottom + BELOW - head.y);
  const pushed = flow.statuses.flatMap(({ key: other, position }): [string, Point][] =>
    position && position.y >= head.y ? [[other, { x: position.x, y: position.y + push }]] : [],
  );
  return moveStatuses(flow, new Map([...pushed, [key, { x, y }], [exit, { x, y: bottom }]]));
}

/**
 * Puts a status, or a split and its join, in the middle of a disposal. The first half keeps the name and the condition.
 * The second half takes the settings that say who gets the document at the far end.
 */
export function insertOn(flow: FlowFile, key: string, disposal: string, naming: Naming): FlowFile {
  const way = flow.disposals.find((one) => one.key === disposal);
  const status = flow.statuses.find((one) => one.key === key);
  if (!way || !status) return flow;
  const { handledBy, limits, from, to } = way;
  const exit = status.kind === 'split' ? status.join : key;
  const cut = updateDisposal(flow, patched(way, { to: key, handledBy: undefined, limits: undefined }));
  const joined = connect(cut, exit, to, naming);
  const added = joined.disposals.slice(cut.disposals.length).map((onward) => patched(onward, { handledBy, limits }));
  const inserted = { ...cut, disposals: [...cut.disposals, ...added] };
  return makeRoom(inserted, [key, exit], positionOf(flow, from), positionOf(flow, to));
}
