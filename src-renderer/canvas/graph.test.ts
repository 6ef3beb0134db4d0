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
