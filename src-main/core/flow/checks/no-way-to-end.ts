import { reachableFrom } from '../../graph.ts';
import { at, type Check, flaw } from './check.ts';

export const noWayToEnd: Check = function* (flow) {
  const ends = flow.file.statuses.filter(({ kind }) => kind === 'end' || kind === 'handoff').map(({ key }) => key);
  const ending = reachableFrom(ends, (key) => flow.disposalsTo(key).map(({ from }) => from));
  for (const status of flow.file.statuses) {
    if (!ending.has(status.key)) yield flaw(at(status), 'has no way to an end', '没有通向结束的路径');
  }
  for (const disposal of ends.flatMap((key) => flow.disposalsFrom(key))) {
    yield flaw(
      at(disposal),
      `leaves "${disposal.from}", where the document has ended`,
      `从已结束的“${disposal.from}”出发`,
    );
  }
};
