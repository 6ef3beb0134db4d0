import type { FlowFile } from '../../../src-main/core/flow/schema.ts';
import { BOX, boxAt, GRID, grow, overlap, type Point, snap } from '../../canvas/geometry.ts';
import type { Positions } from '../../canvas/routing/routes.ts';
import { patched } from './values.ts';

export const BELOW = BOX.height + 5 * GRID;
const BESIDE = BOX.width + 4 * GRID;

export function moveStatuses(flow: FlowFile, positions: Positions): FlowFile {
  const statuses = flow.statuses.map((status) => {
    const position = positions.get(status.key);
    const stays = !position || (position.x === status.position?.x && position.y === status.position.y);
    return stays ? status : { ...status, position };
  });
  return { ...flow, statuses };
}

/**
 * Gives every status a position to be drawn at. `toFile` takes those positions out again for as long as nobody has
 * placed a box, so that a file without positions does not gain them by being opened.
 */
export function laidOut(file: FlowFile, positions: Positions): { flow: FlowFile; toFile(flow: FlowFile): FlowFile } {
  const flow = moveStatuses(file, positions);
  const given = new Set(file.statuses.map(({ position }) => position));
  const opening = new Set(flow.statuses.map(({ position }) => position));
  return {
    flow,
    toFile(edited) {
      if (!edited.statuses.every(({ position }) => opening.has(position))) return edited;
      const statuses = edited.statuses.map((status) =>
        given.has(status.position) ? status : patched(status, { position: undefined }),
      );
      return { ...edited, statuses };
    },
  };
}

/** The wanted spot, or the first to its right that no box is near. */
export function freeSpot(flow: FlowFile, wanted: Point): Point {
  const boxes = flow.statuses.flatMap(({ position }) => (position ? [grow(boxAt(position), GRID)] : []));
  const spot = snap(wanted);
  while (boxes.some((box) => overlap(box, boxAt(spot)))) spot.x += BESIDE;
  return spot;
}

/** Under the given status, or else under the lowest. */
export function spotUnder(flow: FlowFile, key: string | undefined): Point {
  const lowest = flow.statuses.toSorted((a, b) => (a.position?.y ?? 0) - (b.position?.y ?? 0)).at(-1);
  const above = (flow.statuses.find((status) => status.key === key) ?? lowest)?.position;
  return above ? freeSpot(flow, { x: above.x, y: above.y + BELOW }) : { x: 0, y: 0 };
}
