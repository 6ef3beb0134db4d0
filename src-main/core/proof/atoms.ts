import { parseExpression } from 'feelin';
import type { Expression } from '../feel/compile.ts';
import { childrenOf, type Node } from '../feel/nodes.ts';
import type { Field } from '../fields/schema.ts';
import type { Flow } from '../flow/flow.ts';

/** The smallest part of a condition that is true or false by itself. */
export interface Atom {
  whole: Expression;
  /** The pairs of values that it compares: it can change only where one pair crosses. */
  sides: [Expression, Expression][];
  numbers: number[];
  /** The table whose rows it is judged for, if it is a column's rule. */
  table?: Field;
}

const CONNECTIVES = ['Expression', 'Conjunction', 'Disjunction', 'ParenthesizedExpression', 'IfExpression'];
const WRAPPERS = ['PositiveUnaryTests', 'PositiveUnaryTest', 'SimplePositiveUnaryTest', 'Interval'];
const isOperand = ({ name }: Node) => /^[A-Z]/.test(name) && name !== 'CompareOp';

export function atomsOf(flow: Flow, source: string, table?: Field): Atom[] {
  if (flow.expression(source, table).problems.length > 0) return [];
  const names = [...flow.definitions.keys(), ...(table?.columns ?? []).map(({ key }) => key), 'wf'];
  const tree = parseExpression(source, Object.fromEntries(names.map((name) => [name, null])), undefined);
  const textOf = (node: Node) => source.slice(node.from, node.to);
  const compiled = (node: Node) => flow.expression(textOf(node), table);
  const operandsOf = (node: Node): Node[] =>
    childrenOf(node)
      .filter(isOperand)
      .flatMap((child) => (WRAPPERS.includes(child.name) ? operandsOf(child) : [child]));
  const numbersIn = (node: Node): number[] =>
    node.name === 'NumericLiteral'
      ? [Number(textOf(node))].filter(Number.isFinite)
      : childrenOf(node).flatMap(numbersIn);

  const split = (node: Node): Atom[] => {
    const negated =
      node.name === 'FunctionInvocation' && /^not\b/.test(textOf(node)) ? node.getChild('PositionalParameters') : null;
    if (negated || CONNECTIVES.includes(node.name)) return operandsOf(negated ?? node).flatMap(split);
    const [left, ...others] = node.name === 'Comparison' ? operandsOf(node) : [];
    const sides = left ? others.map((right): [Expression, Expression] => [compiled(left), compiled(right)]) : [];
    return [{ whole: compiled(node), sides, numbers: numbersIn(node), table }];
  };
  return split(tree.topNode).filter(({ whole }) => whole.reads.size + whole.columns.size > 0);
}
