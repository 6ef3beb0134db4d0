import { fieldsReadBy } from '../../directory/rules.ts';
import type { FieldType } from '../../fields/schema.ts';
import { listOf } from '../../names.ts';
import { callOf } from '../flow.ts';
import { at, type Check, type Element, flaw } from './check.ts';
import { rulesIn } from './references.ts';

const NAMES_PEOPLE: FieldType[] = ['person', 'people', 'department', 'departments', 'text', 'choice', 'choices'];

/** A field is put to a use that its type or its formula rules out. */
export const fieldUse: Check = function* (flow) {
  const defined = (keys: readonly string[]) => keys.flatMap((key) => flow.definitions.get(key) ?? []);
  const typed = (element: Element, keys: readonly string[], types: FieldType[]) =>
    defined(keys)
      .filter(({ type }) => !types.includes(type))
      .map(({ key }) =>
        flaw(
          element,
          `needs "${key}" to be of type ${types.join(' or ')}`,
          `要求字段“${key}”的类型为 ${types.join(' 或 ')}`,
        ),
      );
  const written = (element: Element, keys: readonly string[]) =>
    defined(keys)
      .filter(({ formula }) => formula)
      .map(({ key }) => flaw(element, `writes "${key}", which has a formula`, `要写入有公式的字段“${key}”`));

  for (const status of flow.file.statuses) {
    const settings = flow.settings(status.key);
    const { edit = [], require = [], hide = [], merge = [], set = {}, deadline } = settings;
    yield* typed(at(status), merge, ['text', 'longText']);
    yield* typed(at(status), listOf(deadline?.field), ['date']);
    yield* written(at(status), [...merge, ...Object.keys(set), ...(callOf(settings)?.receive ?? [])]);
    for (const key of hide.filter((hidden) => edit.includes(hidden) || require.includes(hidden))) {
      yield flaw(at(status), `both hides "${key}" and asks for it`, `既隐藏又要求填写“${key}”`);
    }
  }
  for (const disposal of flow.file.disposals) yield* written(at(disposal), Object.keys(disposal.set ?? {}));
  for (const [element, rules] of rulesIn(flow)) yield* typed(element, fieldsReadBy(rules), NAMES_PEOPLE);
};
