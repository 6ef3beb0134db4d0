import { type Check, flaw } from './check.ts';
import { expressionsIn } from './references.ts';

export const badExpression: Check = function* (flow) {
  for (const [element, source, table] of expressionsIn(flow)) {
    const [problem] = flow.expression(source, table).problems;
    if (problem)
      yield flaw(
        element,
        `has a faulty expression, "${source}". ${problem.en}`,
        `的表达式“${source}”有误：${problem.zh}`,
      );
  }
};
