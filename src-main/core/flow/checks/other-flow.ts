import type { FieldType } from '../../fields/schema.ts';
import { own } from '../../names.ts';
import { Flow, startedBy } from '../flow.ts';
import { at, type Check, flaw } from './check.ts';

const KIN: Partial<Record<FieldType, FieldType>> = { longText: 'text', money: 'number' };
const familyOf = (type: FieldType) => KIN[type] ?? type;

/** The flows that this one starts exist, and can take what it gives them. */
export const otherFlow: Check = function* (flow, others) {
  for (const status of flow.file.statuses) {
    const started = startedBy(status);
    if (!started || !others) continue;
    const report = (en: string, zh: string) => flaw(at(status), en, zh);
    const file = started.flow === flow.key ? flow.file : others(started.flow);
    if (!file) {
      yield report(
        `starts the flow "${started.flow}", which is not published. Publish that first, or both together`,
        `要启动的流程“${started.flow}”尚未发布，请先发布该流程，或两者一并发布`,
      );
      continue;
    }
    const other = new Flow(file, 0);
    const opening = status.kind === 'handoff' ? status.status : undefined;
    if (
      opening !== undefined &&
      (!other.status(opening) || other.settings(opening).kind === 'join' || other.splitsAround(opening).length > 0)
    ) {
      yield report(
        `opens "${opening}", which must be a status of "${other.key}" outside every split`,
        `要开启的“${opening}”须是流程“${other.key}”中位于分流之外的状态`,
      );
    }
    for (const key of Object.keys(started.map ?? {})) {
      const target = other.definitions.get(key);
      if (!target || target.formula)
        yield report(
          `maps to "${key}", which is no writable field of "${other.key}"`,
          `映射到的“${key}”不是流程“${other.key}”的可写字段`,
        );
    }
    for (const { key, type, formula } of other.fields) {
      const source = flow.definitions.get(key);
      const copied = source && !formula && !own(started.map, key) && !flow.settings(status.key).hide?.includes(key);
      if (
        copied &&
        familyOf(source.type) !== familyOf(type) &&
        !(source.type === 'choice' && familyOf(type) === 'text')
      ) {
        yield report(
          `copies "${key}" to "${other.key}", where it is ${type} and not ${source.type}`,
          `要复制的“${key}”在流程“${other.key}”中类型不同（${type}）`,
        );
      }
    }
  }
};
