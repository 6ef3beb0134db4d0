import { expect, test } from 'vitest';
import { boxAt, grow } from '../geometry.ts';
import { arrowUnder, shifted, undisturbed } from './reroute.ts';
import { routeArrows } from './routes.ts';

const reroute = (before, positions, arrows) => ({
  positions,
  arrows,
  routes: routeArrows(positions, arrows, undisturbed(before, positions, arrows)),
});

const positions = new Map(
  Object.entries({
    a: { x: 0, y: 0 },
    b: { x: 0, y: 360 },
    c: { x: 600, y: 0 },
    d: { x: 600, y: 120 },
    e: { x: 1200, y: 0 },
  }),
);
const arrows = ['ab', 'cd'].map((id) => ({ id, from: id[0], to: id[1], label: id }));
const first = reroute(undefined, positions, arrows);
const moving = (before, moves) => reroute(before, new Map([...positions, ...Object.entries(moves)]), arrows);

test('moving a box routes its own arrows again, and no others', () => {
  const { routes } = moving(first, { d: { x: 600, y: 240 } });
  expect(routes.get('ab')).toBe(first.routes.get('ab'));
  expect(routes.get('cd').points.at(-1).y).toBe(240);
});

test('an arrow goes round a box that is put on it, and straightens when that has gone', () => {
  const onIt = { x: 0, y: 180 };
  expect(arrowUnder(first.routes, boxAt(onIt))).toBe('ab');
  const bent = moving(first, { e: onIt });
  expect(arrowUnder(bent.routes, grow(boxAt(onIt), -1))).toBeUndefined();
  expect(moving(bent, {}).routes.get('ab')).toEqual(first.routes.get('ab'));
});

test('an arrow travels with its two boxes, unless it would land on a third', () => {
  const clear = moving(first, { a: { x: -300, y: 0 }, b: { x: -300, y: 360 } });
  expect(clear.routes.get('ab')).toEqual(shifted(first.routes.get('ab'), { x: -300, y: 0 }));
  const across = moving(first, { a: { x: 1200, y: -180 }, b: { x: 1200, y: 180 } });
  expect(arrowUnder(across.routes, grow(boxAt(positions.get('e')), -1))).toBeUndefined();
});

test('a changed label is placed again, and a deleted arrow is gone', () => {
  const { routes } = reroute(first, positions, [{ ...arrows[0], label: 'much longer' }]);
  expect([...routes.keys()]).toEqual(['ab']);
  expect(routes.get('ab').label.width).toBeGreaterThan(first.routes.get('ab').label.width);
});
