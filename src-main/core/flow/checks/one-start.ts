import { at, type Check, flaw } from './check.ts';

export const oneStart: Check = function* ({ file }) {
  const [first, ...others] = file.statuses.filter(({ kind }) => kind === 'start');
  if (!first) yield flaw({}, 'has no start status', '没有开始状态');
  for (const other of others) yield flaw(at(other), 'is a second start status', '是第二个开始状态');
};
