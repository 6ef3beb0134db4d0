import { evaluate, FeelFunction } from 'feelin';
import { RE2JS } from 're2js';
import type { Words } from '../words.ts';
import { childrenOf, type Node } from './nodes.ts';

const FLAGS: Record<string, number> = { i: RE2JS.CASE_INSENSITIVE, s: RE2JS.DOTALL, m: RE2JS.MULTILINE };

/** Throws if the pattern or a flag is malformed. */
function compile(pattern: string, flags: unknown): RE2JS {
  let bits = 0;
  for (const flag of `${flags ?? ''}`) {
    if (FLAGS[flag] === undefined) throw new Error(`There is no flag "${flag}"`);
    bits |= FLAGS[flag];
  }
  return RE2JS.compile(RE2JS.translateRegExp(pattern), bits);
}

/** Its first `texts` arguments must be text, or it gives null. */
function overTexts(parameters: string[], texts: number, apply: (...given: string[]) => unknown): FeelFunction {
  const checked = (...given: string[]) =>
    given.filter((value, index) => index < texts && typeof value === 'string').length === texts
      ? apply(...given)
      : null;
  return new FeelFunction(checked, parameters);
}

/** feelin's own backtrack, so that a pattern such as `(a+)+$` and a line of someone's text could stop the engine. */
export const PATTERN_FUNCTIONS: Readonly<Record<string, FeelFunction>> = {
  matches: overTexts(['input', 'pattern', 'flags'], 2, (input, pattern, flags) => compile(pattern, flags).test(input)),
  replace: overTexts(['input', 'pattern', 'replacement', 'flags'], 3, (input, pattern, replacement, flags) =>
    compile(pattern, flags).matcher(input).replaceAll(replacement.replaceAll('$0', '$$&')),
  ),
  split: overTexts(['string', 'delimiter'], 2, (input, delimiter) => compile(delimiter, '').split(input, -1)),
};

/** A pattern, written in a call to one of these, that could only ever give null. */
export function patternProblem(node: Node, textOf: (node: Node) => string): Words | undefined {
  if (node.name !== 'FunctionInvocation' || !node.firstChild) return undefined;
  const parameters = node.getChild('PositionalParameters');
  if (!parameters || !Object.hasOwn(PATTERN_FUNCTIONS, textOf(node.firstChild))) return undefined;
  const [, pattern] = childrenOf(parameters);
  if (pattern?.name !== 'StringLiteral') return undefined;
  try {
    compile(`${evaluate(textOf(pattern)).value}`, '');
    return undefined;
  } catch {
    return {
      en: `The pattern ${textOf(pattern)} is malformed, or uses a back-reference or look-around`,
      zh: `正则表达式 ${textOf(pattern)} 有误，或使用了反向引用、环视`,
    };
  }
}
