import { readValue } from '../../fields/values.ts';
import type { FieldProblem } from '../../refusals/refusal.ts';
import { type Check, flaw } from './check.ts';

export const fieldDefinition: Check = function* ({ fields }) {
  for (const field of fields) {
    const element = { field: field.key };
    if (field.key === 'wf')
      yield flaw(element, 'has the name that expressions use for the document', '与表达式保留名 wf 重名');
    if ((field.type === 'table') !== Boolean(field.columns?.length)) {
      yield flaw(element, 'must have columns if it is a table, and only then', '为明细表时必须有列，其他类型不能有列');
    }
    for (const part of [field, ...(field.columns ?? [])]) {
      const [en, zh] = part === field ? ['', ''] : [` in the column "${part.key}"`, `的“${part.key}”列`];
      if (part.type.startsWith('choice') !== Boolean(part.options?.length)) {
        yield flaw(
          element,
          `must have options${en} if it is a choice, and only then`,
          `${zh}为选项类型时必须有选项，其他类型不能有选项`,
        );
      }
      const problems: FieldProblem[] = [];
      readValue(part, part.default, { problems });
      for (const { message } of problems)
        yield flaw(element, `has a wrong default (${message.en})`, `的默认值有误（${message.zh}）`);
      if (part.formula && part.default !== undefined)
        yield flaw(element, `has both a formula and a default${en}`, `${zh}不能同时有公式和默认值`);
    }
  }
};
