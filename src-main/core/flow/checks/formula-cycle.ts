import { type Check, flaw } from './check.ts';

export const formulaCycle: Check = function* ({ derivation: { cycle } }) {
  if (!cycle) return;
  const circle = cycle.join(' → ');
  yield flaw({ field: cycle[0]?.split('.')[0] }, `is worked out from itself: ${circle}`, `的计算出现循环：${circle}`);
};
