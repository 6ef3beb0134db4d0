import { at, type Check, flaw } from './check.ts';

export const unreachable: Check = function* (flow) {
  const reached = flow.onwardFrom([flow.start.key]);
  for (const status of flow.file.statuses) {
    if (!reached.has(status.key)) yield flaw(at(status), 'cannot be reached from the start', '无法从开始状态到达');
  }
};
