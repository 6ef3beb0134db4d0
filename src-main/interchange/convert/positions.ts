import type { Sketch } from './sketch.ts';
import { graphOf } from './splits.ts';

/** A status's box, with room for the labels between boxes. */
const CELL = { width: 240, height: 108 };
/** Shapes whose middles are nearer than this were drawn in line. */
const IN_LINE = { x: 50, y: 30 };

function lines(values: readonly number[], tolerance: number): (value: number) => number {
  const starts: number[] = [];
  for (const value of values.toSorted((a, b) => a - b))
    if (value - (starts.at(-1) ?? Number.NEGATIVE_INFINITY) > tolerance) starts.push(value);
  return (value) => starts.findLastIndex((start) => start <= value);
}

/**
 * Keeps the source's arrangement in rows and columns, since its small shapes would overlap as boxes. A status that
 * it did not draw goes under the one before it. Without a drawing, the designer lays the flow out.
 */
export function placeBoxes(sketch: Sketch): void {
  const boxes = [...sketch.boxes.values()];
  const centres = boxes.flatMap(({ centre }) => centre ?? []);
  if (centres.length * 2 < boxes.length) return;
  const along = (axis: 'x' | 'y') =>
    lines(
      centres.map((centre) => centre[axis]),
      IN_LINE[axis],
    );
  const [columnOf, rowOf] = [along('x'), along('y')];
  const { before } = graphOf(sketch);
  const taken = new Set<string>();
  for (const box of boxes.toSorted((a, b) => Number(!a.centre) - Number(!b.centre))) {
    const { centre, key } = box;
    const [beside = { x: 0, y: 0 }] = before(key).flatMap((one) => sketch.boxes.get(one)?.position ?? []);
    const position = centre ? { x: columnOf(centre.x) * CELL.width, y: rowOf(centre.y) * CELL.height } : { ...beside };
    while (taken.has(JSON.stringify(position))) position.y += CELL.height;
    taken.add(JSON.stringify(position));
    box.position = position;
  }
}
