import { evaluate, isFunction, parseExpression } from 'feelin';
import type { Column, Field } from '../fields/schema.ts';
import { LIMITS } from '../limits.ts';
import type { Words } from '../words.ts';
import { ARITHMETIC, DECIMAL_FUNCTIONS, isExactOperator, plainNumber } from './arithmetic.ts';
import { dateProblem, isMeantAsDate } from './dates.ts';
import { comparisonProblem, pathProblem } from './lint.ts';
import { LIST_FUNCTIONS } from './lists.ts';
import { childrenOf, type Node } from './nodes.ts';
import { PATTERN_FUNCTIONS, patternProblem } from './patterns.ts';

/** The variable that holds the current row, in an expression that belongs to a table's column. */
export const ROW = '_row';

/** They take the place of feelin's. */
export const OWN_FUNCTIONS = { ...DECIMAL_FUNCTIONS, ...LIST_FUNCTIONS, ...PATTERN_FUNCTIONS };

export interface Names {
  fields: ReadonlyMap<string, Field>;
  /** The columns of the table that the expression belongs to. They hide fields of the same key. */
  columns?: readonly Column[];
}

export interface Expression {
  source: string;
  /** What feelin is given: the source with exact arithmetic, with stand-ins, and with columns read from `ROW`. */
  text: string;
  /** The fields that it reads, and `wf.NAME` for each fact about the document. */
  reads: Set<string>;
  columns: Set<string>;
  /** Fields and `OWN_FUNCTIONS`, by the names that they have in `text`. */
  fields: Map<string, string>;
  functions: Map<string, string>;
  strings: Set<string>;
  /** Why it cannot be trusted. feelin itself would quietly give null or false for most of these. */
  problems: Words[];
  /** Its latest results, by their inputs. */
  results: Map<string, unknown>;
}

/**
 * feelin searches all its built-in functions for any name that is not one, which doubles the cost of an expression.
 * So fields go by the names of functions that the expression does not mention.
 */
const STAND_INS = ['exp', 'log', 'odd', 'sqrt', 'even', 'mode', 'stddev', 'median', 'modulo', 'reverse', 'flatten'];

export function compileExpression(source: string, names: Names): Expression {
  const found: Expression = {
    source,
    text: 'null',
    reads: new Set(),
    columns: new Set(),
    fields: new Map(),
    functions: new Map(),
    strings: new Set(),
    problems: [],
    results: new Map(),
  };
  const report = (en: string, zh: string) => found.problems.push({ en, zh });
  const textOf = (node: Node) => source.slice(node.from, node.to);
  const columns = [...names.fields.values()].flatMap((field) => field.columns ?? []);
  const tableColumns = columns.map(({ key }) => key);
  const definitionOf = (name: string) => names.columns?.find(({ key }) => key === name) ?? names.fields.get(name);

  // The keys of a `{ … }` can hide a field's name in ways that only its evaluation shows.
  const standIns = (source.includes('{') ? [] : STAND_INS).filter(
    (name) => !source.includes(name) && !tableColumns.includes(name),
  );
  function standInFor(name: string, among: Map<string, string>): string {
    const standIn = [...among].find(([written, meant]) => meant === name && written !== name)?.[0] ?? standIns.shift();
    among.set(standIn ?? name, name);
    return standIn ?? name;
  }

  function variable(node: Node, bound: ReadonlySet<string>): string {
    const name = textOf(node).replace(/\s+/g, ' ');
    const called = node.parent?.name === 'FunctionInvocation' && node.prevSibling === null;
    if (called) {
      if (name === 'now' || name === 'today')
        report(`Use wf.today in place of ${name}()`, `请用 wf.today 代替 ${name}()`);
      else if (name === 'untranslated')
        report(
          'It was not translated from another system: rewrite it in FEEL',
          '它未能从其他系统转换过来，请用 FEEL 改写',
        );
      else if (Object.hasOwn(OWN_FUNCTIONS, name)) found.functions.set(name, name);
      else if (!isBuiltIn(name)) report(`There is no function "${name}"`, `没有名为“${name}”的函数`);
    } else if (!bound.has(name) && names.columns?.some(({ key }) => key === name)) {
      found.columns.add(name);
      return `get value(${ROW}, "${name}")`;
    } else if (names.fields.has(name)) {
      found.reads.add(name);
      if (!bound.has(name)) return standInFor(name, found.fields);
      found.fields.set(name, name);
    } else if (name === 'wf') {
      const member = node.parent?.name === 'PathExpression' ? node.parent.lastChild : null;
      if (member) found.reads.add(`wf.${textOf(member)}`);
      else report('Write wf.starter, wf.urgency or the like', '请写成 wf.starter、wf.urgency 等形式');
    } else if (!bound.has(name)) {
      report(`There is no field "${name}"`, `没有名为“${name}”的字段`);
    }
    return textOf(node);
  }

  function rewrite(node: Node, outer: ReadonlySet<string>, depth: number): string {
    const children = childrenOf(node);
    if (depth > LIMITS.expressionDepth) {
      report(`It is nested more than ${LIMITS.expressionDepth} deep`, `嵌套超过 ${LIMITS.expressionDepth} 层`);
      return 'null';
    }
    if (node.name === 'VariableName') return variable(node, outer);
    if (node.name === 'Type') return textOf(node);
    if (node.name === 'FunctionDefinition') report('It may not define a function', '不能定义函数');
    if (node.name === 'IterationContext' && children.length > 1)
      report('It may not iterate over a range', '不能遍历区间');
    const problem =
      pathProblem(node, textOf, definitionOf) ??
      comparisonProblem(node, textOf, definitionOf) ??
      dateProblem(node, { textOf, definitionOf, columns }) ??
      patternProblem(node, textOf);
    if (problem) found.problems.push(problem);
    if (node.name === 'NumericLiteral') return plainNumber(textOf(node));
    if (node.name === 'StringLiteral') {
      found.strings.add(textOf(node).slice(1, -1));
      return isMeantAsDate(node, { textOf, definitionOf, columns }) ? `date(${textOf(node)})` : textOf(node);
    }

    const bound = new Set([...outer, ...namesBoundBy(node, textOf)]);
    const inFilter = node.name === 'FilterExpression' ? new Set([...bound, 'item', ...tableColumns]) : bound;
    // A chain such as a + b + c nests to the left in the tree, but is not nesting as its author sees it.
    const parts = children.map((child, index) =>
      index === 0
        ? rewrite(child, bound, child.name === node.name ? depth : depth + 1)
        : rewrite(child, inFilter, depth + 1),
    );
    if (node.name === 'ArithmeticExpression' && parts.length === 3 && isExactOperator(parts[1] ?? '')) {
      return `${standInFor(ARITHMETIC, found.functions)}("${parts[1]}", ${parts[0]}, ${parts[2]})`;
    }
    const gaps = children.map((child, index) => source.slice(children[index - 1]?.to ?? node.from, child.from));
    return (
      parts.map((part, index) => gaps[index] + part).join('') + source.slice(children.at(-1)?.to ?? node.from, node.to)
    );
  }

  const known = [...names.fields.keys(), ...tableColumns, 'wf'];
  const tree = parseExpression(source, Object.fromEntries(known.map((name) => [name, null])), undefined);
  let errorAt: number | undefined;
  tree.iterate({
    enter: ({ type, from }) => {
      if (type.isError) errorAt ??= from;
    },
  });
  if (errorAt !== undefined) {
    report(`It does not parse at character ${errorAt + 1}`, `第 ${errorAt + 1} 个字符处有语法错误`);
  } else {
    const text = rewrite(tree.topNode, new Set(), 0);
    if (found.problems.length === 0) found.text = text;
  }
  return found;
}

function isBuiltIn(name: string): boolean {
  const { value } = evaluate(name);
  return isFunction(value) || typeof value === 'function';
}

/** The variables that a `for`, `some`, `every` or `{ … }` brings in. */
function namesBoundBy(node: Node, textOf: (node: Node) => string): string[] {
  const declarations = [
    ...(node.getChild('InExpressions')?.getChildren('InExpression') ?? []),
    ...node.getChildren('ContextEntry'),
  ];
  return declarations.flatMap(({ firstChild }) => (firstChild ? [textOf(firstChild)] : []));
}
