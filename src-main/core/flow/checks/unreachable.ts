import { reachableFrom } from '../../graph.ts';
import { at, type Check, flaw } from './check.ts';

export const unreachable: Check = function* (flow) {
  const reached = reachableFrom([flow.start.key], (key) => flow.disposalsFrom(key).map(({ to }) => to));
  for (const status of flow.file.statuses) {
    if (!reached.has(status.key)) yield flaw(at(status), 'cannot be reached from the start', '无法从开始状态到达');
  }
};
