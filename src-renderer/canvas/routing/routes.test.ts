import { describe, expect, test } from 'vitest';
import { boxAt, grow, overlap, segmentsOf } from '../geometry.ts';
import { routeArrows } from './routes.ts';

const column = new Map(['a', 'b', 'c', 'd'].map((key, index) => [key, { x: 0, y: index * 108 }]));
const arrows = (...pairs) => pairs.map(([from, to], index) => ({ id: `${index}`, from, to, label: `处理 ${index}` }));
const rectOf = ([a, b]) =>
  grow({ x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) }, 0.5);
const pairsOf = (items) => items.flatMap((item, index) => items.slice(index + 1).map((other) => [item, other]));
const level = ([a, b]) => a.y === b.y;

describe.each([
  ['on the grid', column],
  ['off the grid', new Map([...column].map(([key, { x, y }], index) => [key, { x: x + index * 7, y: y * 1.13 }]))],
])('a tangle of back arrows, loops and parallel arrows %s', (_, positions) => {
  const tangle = arrows('ab', 'ab', 'ba', 'bc', 'cd', 'ad', 'da', 'db', 'cc', 'cc');
  const routes = [...routeArrows(positions, tangle).values()];
  const boxes = [...positions.values()].map(boxAt);

  test('runs at right angles and goes round every box', () => {
    expect(routes).toHaveLength(tangle.length);
    for (const segment of routes.flatMap((route) => segmentsOf(route.points))) {
      expect(level(segment) || segment[0].x === segment[1].x).toBe(true);
      expect(boxes.filter((box) => overlap(grow(box, -1), rectOf(segment)))).toEqual([]);
    }
  });

  test('shares no stretch of line', () => {
    for (const [one, other] of pairsOf(routes)) {
      const shared = segmentsOf(one.points).filter((a) =>
        segmentsOf(other.points).some((b) => level(a) === level(b) && overlap(rectOf(a), rectOf(b))),
      );
      expect(shared).toEqual([]);
    }
  });

  test('keeps labels off boxes and off each other', () => {
    const rects = [...boxes, ...routes.map((route) => route.label)];
    expect(pairsOf(rects).filter(([a, b]) => overlap(a, b))).toEqual([]);
  });
});

test('the main line is straight, from middle to middle', () => {
  expect(routeArrows(column, arrows('ba', 'ab')).get('1').points).toEqual([
    { x: 84, y: 48 },
    { x: 84, y: 108 },
  ]);
});

test('a settled arrow keeps its route', () => {
  const settled = routeArrows(column, arrows('ab'));
  expect(routeArrows(column, arrows('ab', 'bc'), settled).get('0')).toBe(settled.get('0'));
});

test('boxes on top of each other or absurdly far apart still get an arrow, and a missing box gets none', () => {
  const positions = new Map([...column, ['e', { x: 0, y: 0 }], ['f', { x: 1e12, y: -1e12 }]]);
  expect([...routeArrows(positions, arrows('ae', 'af', 'az')).keys()].sort()).toEqual(['0', '1']);
});
