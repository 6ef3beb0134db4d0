import { boxAt, centreOf, GRID, type Point, type Rect } from '../geometry.ts';
import { elbow, type Route } from './routes.ts';

/** A line that avoids nothing and costs nothing, for an arrow whose box is in the hand or whose route is awaited. */
export function sketch(from: Point, to: Point, label?: Rect): Route {
  const [tail, head] = [boxAt(from), boxAt(to)];
  const side = Math.max(from.x, to.x) + tail.width + 3 * GRID;
  const [start, end] = [centreOf(tail), centreOf(head)];
  const forward = to.y > from.y + tail.height;
  const points = forward
    ? elbow(tail, head)
    : [
        { x: from.x + tail.width, y: start.y },
        { x: side, y: start.y },
        { x: side, y: end.y },
        { x: to.x + head.width, y: end.y },
      ];
  const middle = { x: forward ? (start.x + end.x) / 2 : side, y: (start.y + end.y) / 2 };
  return { points, label: label && { ...label, x: middle.x - label.width / 2, y: middle.y - label.height / 2 } };
}
