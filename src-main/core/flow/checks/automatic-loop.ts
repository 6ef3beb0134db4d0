import { sortByDependency } from '../../graph.ts';
import { type Check, flaw } from './check.ts';

/** A circle of statuses that wait for nobody and have no condition to leave it by. The search finds the subtler ones. */
export const automaticLoop: Check = function* (flow) {
  const alwaysNext = (key: string) => {
    const { kind, call } = flow.settings(key);
    const [first] = flow.disposalsFrom(key);
    return kind === 'auto' && call === undefined && first && first.when === undefined ? [first.to] : [];
  };
  const { cycle } = sortByDependency(
    flow.file.statuses.map(({ key }) => key),
    alwaysNext,
  );
  if (!cycle) return;
  const round = cycle.map((key) => `"${key}"`).join(' → ');
  yield flaw(
    { status: cycle[0] },
    `passes the document round ${round} for ever`,
    `会使文件在 ${round} 之间无休止地循环`,
  );
};
