import { globSync, readFileSync } from 'node:fs';
import ELK from 'elkjs/lib/elk.bundled.js';
import { expect, test } from 'vitest';
import { readFlow } from '../../src-main/core/flow/file.ts';
import { boxAt, overlap } from './geometry.ts';
import { graphOf, positionsIn } from './graph.ts';
import { routeArrows } from './routing/routes.ts';

async function laidOut(path) {
  const flow = readFlow(readFileSync(path, 'utf8'), path);
  return { flow, positions: positionsIn(await new ELK().layout(graphOf(flow))) };
}

test.each(globSync('{resources/sample,scenarios}/flows/*.flow.yaml'))(
  '%s starts at the top, and no box or label covers another',
  async (path) => {
    const { flow, positions } = await laidOut(path);
    const arrows = flow.disposals.map(({ key, name = key, from, to }) => ({ id: key, from, to, label: name }));
    const labels = [...routeArrows(positions, arrows).values()].map(({ label }) => label);
    const rects = [...[...positions.values()].map(boxAt), ...labels];
    expect(rects).toHaveLength(flow.statuses.length + flow.disposals.length);
    expect(rects.filter((rect) => rects.some((other) => other !== rect && overlap(rect, other)))).toEqual([]);
    expect(positions.get(flow.statuses.find(({ kind }) => kind === 'start').key).y).toBe(0);
  },
);

test('the usual way through is one straight column, with what is optional beside it', async () => {
  const { positions } = await laidOut('scenarios/flows/outgoing.flow.yaml');
  const column = [...positions].filter(([, { x }]) => x === positions.get('draft').x).map(([key]) => key);
  expect(column).toEqual(['draft', 'review', 'sign', 'register', 'issued']);
});

test('a long flow with shortcuts and far returns is laid out in its order', async () => {
  const keys = Array.from({ length: 600 }, (_, index) => `s${index}`);
  const way = (from, to) => (keys[to] ? [{ key: `${from}-${to}`, from: keys[from], to: keys[to] }] : []);
  const flow = {
    statuses: keys.map((key, index) => ({ key, kind: index === 0 ? 'start' : 'task' })),
    disposals: keys.flatMap((_, at) => [...(at % 4 ? [] : way(at, at + 2)), ...way(at, at + 1), ...way(at, at - 9)]),
  };
  const positions = positionsIn(await new ELK().layout(graphOf(flow)));
  expect(keys.filter((key, at) => at > 0 && positions.get(key).y <= positions.get(keys[at - 1]).y)).toEqual([]);
});
