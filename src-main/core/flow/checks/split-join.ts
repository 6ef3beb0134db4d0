import { kindOf } from '../schema.ts';
import { at, type Check, flaw } from './check.ts';

export const splitJoin: Check = function* (flow) {
  const splits = flow.file.statuses.filter((status) => status.kind === 'split');
  for (const split of splits) {
    if (flow.status(split.join)?.kind !== 'join') {
      yield flaw(
        at(split),
        `names "${split.join}" as its join, which is no join status`,
        `指定的“${split.join}”不是合流状态`,
      );
    }
    const [only, ...more] = flow.disposalsFrom(split.key);
    const entered = only && flow.status(only.to);
    if (split.each && (more.length > 0 || (entered && !['task', 'subflow'].includes(kindOf(entered))))) {
      yield flaw(
        at(split),
        'opens a branch per person, so it needs one disposal, to a task or sub-flow',
        '按人分流，只能有一个通向办理或子流状态的处理',
      );
    }
  }
  for (const join of flow.file.statuses.filter(({ kind }) => kind === 'join')) {
    if (splits.filter((split) => split.join === join.key).length !== 1) {
      yield flaw(at(join), 'must be the join of exactly one split', '必须恰好对应一个分流');
    }
  }
};
