import type { Column } from '../fields/schema.ts';
import { childrenOf, type Node } from './nodes.ts';

const ISO_DATE = /^"\d{4}-\d\d-\d\d"$/;

/** What may stand between a literal and the value that it is compared with. */
const WRAPPERS = [
  'ParenthesizedExpression',
  'PositiveUnaryTests',
  'PositiveUnaryTest',
  'SimplePositiveUnaryTest',
  'Interval',
  'List',
];

export interface DateNames {
  textOf(node: Node): string;
  definitionOf(name: string): { type: string } | undefined;
  /** Those of every table. */
  columns: readonly Column[];
}

/** Whether a text such as `"2026-03-01"` stands beside a date. As text it would quietly differ from every date. */
export function isMeantAsDate(literal: Node, names: DateNames): boolean {
  if (!ISO_DATE.test(names.textOf(literal))) return false;
  let around = literal.parent;
  while (around) {
    if (childrenOf(around).some((other) => givesDates(other, names))) return true;
    around = WRAPPERS.includes(around.name) ? around.parent : null;
  }
  return false;
}

function givesDates(node: Node, names: DateNames): boolean {
  const { textOf, definitionOf, columns } = names;
  const isDateColumn = (key: string) => {
    const named = columns.filter((column) => column.key === key);
    return named.length > 0 && named.every(({ type }) => type === 'date');
  };
  const text = textOf(node);
  if (node.name === 'VariableName')
    return definitionOf(text) ? definitionOf(text)?.type === 'date' : isDateColumn(text);
  if (node.name === 'PathExpression') return text === 'wf.today' || isDateColumn(text.slice(text.lastIndexOf('.') + 1));
  if (node.name === 'FunctionInvocation') return /^date\s*\(/.test(text);
  const isWorkedOut = node.name === 'ArithmeticExpression' || node.name === 'ParenthesizedExpression';
  return isWorkedOut && childrenOf(node).some((operand) => givesDates(operand, names));
}
