import { transferOf } from '../flow.ts';
import { kindOf } from '../schema.ts';
import { at, type Check, flaw } from './check.ts';

/** A status lacks something that its own settings call for. */
export const incompleteStatus: Check = function* (flow) {
  for (const status of flow.file.statuses) {
    const settings = flow.settings(status.key);
    const { handlers, nobody, skipRepeat, mode = 'any', pass, deadline, call, generate, files } = settings;
    const kind = kindOf(status);
    const ways = flow.disposalsFrom(status.key);
    const forward = ways.filter(({ against }) => !against);
    const report = (en: string, zh: string) => flaw(at(status), en, zh);
    const entries = flow.disposalsTo(status.key);
    const staffed =
      handlers ||
      (nobody ?? 'refuse') !== 'refuse' ||
      (entries.length > 0 && entries.every(({ handledBy }) => handledBy));
    if ((kind === 'task' || kind === 'subflow') && !staffed) yield report('has no handlers', '没有指定办理人');
    if ((nobody === 'skip' || skipRepeat) && forward.length !== 1) {
      yield report(
        'can be skipped, so it needs exactly one disposal that is not "against"',
        '可被跳过，因此必须恰有一个非反对的处理',
      );
    }
    if (skipRepeat && mode !== 'any')
      yield report('has "skipRepeat", which needs the mode "any"', '的“重复跳过”仅适用于任一人办理');
    if (pass && mode !== 'vote') yield report('has "pass", which needs the mode "vote"', '的“通过条件”仅适用于表决');
    if (mode === 'vote' && forward.length === 0)
      yield report('is a vote with no disposal in favour', '是表决，却没有表示赞成的处理');
    if (call !== undefined && generate)
      yield report('both calls and generates; use two statuses', '不能同时调用扩展和生成文件，请分为两个状态');
    if (files?.hide?.some((hidden) => files.require?.includes(hidden) || files.edit?.includes(hidden))) {
      yield report('both hides a kind of attachment and asks for it', '既隐藏又要求某类附件');
    }
    if (deadline && !deadline.after && !deadline.byUrgency && !deadline.field) {
      yield report('has a deadline with no "after", "byUrgency" or "field"', '的时限没有指定时长或日期字段');
    }
    if (transferOf(settings) && kind !== 'task' && kind !== 'start') {
      yield report('has a deadline that transfers, but nobody holds it', '没有办理人，超时无法转办');
    }
  }
};
