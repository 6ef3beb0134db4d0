import { sortByDependency } from '../../graph.ts';
import { type Check, type Flaw, flaw } from './check.ts';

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
  if (cycle) yield loopFlaw(cycle);
};

export function loopFlaw(statuses: readonly string[]): Flaw {
  const round = statuses.map((key) => `"${key}"`).join(' → ');
  return flaw(
    { status: statuses[0] },
    `passes the document round ${round} for ever`,
    `会使文件在 ${round} 之间无休止地循环`,
  );
}
