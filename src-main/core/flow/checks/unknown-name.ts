import { fieldsReadBy } from '../../directory/rules.ts';
import { listOf } from '../../names.ts';
import { callOf } from '../flow.ts';
import { at, type Check, type Element, flaw } from './check.ts';
import { rulesIn } from './references.ts';

export const unknownName: Check = function* (flow) {
  const statuses = (element: Element, keys: readonly string[]) =>
    keys
      .filter((key) => !flow.status(key))
      .map((key) => flaw(element, `names the status "${key}", which does not exist`, `引用了不存在的状态“${key}”`));
  const fields = (element: Element, keys: readonly string[]) =>
    keys
      .filter((key) => !flow.definitions.has(key))
      .map((key) => flaw(element, `names the field "${key}", which does not exist`, `引用了不存在的字段“${key}”`));

  for (const disposal of flow.file.disposals) {
    yield* statuses(at(disposal), [disposal.from, disposal.to, ...listOf(disposal.handledBy)]);
    yield* fields(at(disposal), Object.keys(disposal.set ?? {}));
  }
  for (const status of flow.file.statuses) {
    const settings = flow.settings(status.key);
    const { edit, require, hide, merge, set = {}, deadline } = settings;
    const call = callOf(settings);
    const named = [edit, require, hide, merge, Object.keys(set), deadline?.field, call?.send, call?.receive];
    yield* fields(
      at(status),
      named.flatMap((keys) => listOf(keys)),
    );
    const { files, generate = [], filing } = settings;
    const kinds = [...Object.values(files ?? {}).flat(), ...generate.flatMap(({ kind }) => listOf(kind))];
    for (const kind of kinds.filter((one) => !flow.file.attachmentKinds?.includes(one))) {
      yield flaw(
        at(status),
        `names the kind of attachment "${kind}", which is not among "attachmentKinds"`,
        `引用了未定义的附件类别“${kind}”`,
      );
    }
    const filedBy = [filing?.department, filing?.class].flatMap((part) =>
      typeof part === 'object' && 'field' in part ? [part.field] : [],
    );
    yield* fields(at(status), filedBy);
    const then = deadline?.then;
    if (typeof then === 'object' && 'disposal' in then && flow.disposal(then.disposal)?.from !== status.key) {
      yield flaw(
        at(status),
        `has a deadline that takes "${then.disposal}", which does not leave it`,
        `超时采用的“${then.disposal}”不是它的处理方式`,
      );
    }
  }
  for (const [element, rules] of rulesIn(flow)) yield* fields(element, fieldsReadBy(rules));
};
