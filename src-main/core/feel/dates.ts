import type { Column } from '../fields/schema.ts';
import type { Words } from '../words.ts';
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

type Sort = 'date' | 'duration' | 'number' | 'text';
const SORT_OF_TYPE: Record<string, Sort> = { date: 'date', number: 'number', money: 'number', text: 'text' };

/** What a node gives, or gives a list of, where that shows without running it. */
function sortOf(node: Node | null | undefined, names: DateNames): Sort | undefined {
  if (!node) return undefined;
  const text = names.textOf(node);
  const children = childrenOf(node);
  const firstKnown = (nodes: Node[]) => nodes.map((one) => sortOf(one, names)).find(Boolean);
  switch (node.name) {
    case 'NumericLiteral':
      return 'number';
    case 'StringLiteral':
      return ISO_DATE.test(text) ? undefined : 'text';
    case 'VariableName': {
      const definition = names.definitionOf(text);
      return definition ? SORT_OF_TYPE[definition.type] : sortOfColumn(text, names);
    }
    case 'PathExpression': {
      if (text.startsWith('wf.')) return text === 'wf.today' ? 'date' : undefined;
      const owner = sortOf(children[0], names);
      return owner === 'date' || owner === 'duration' ? 'number' : sortOfColumn(text.replace(/.*\./s, ''), names);
    }
    case 'FunctionInvocation': {
      const name = text.slice(0, text.indexOf('(')).trim();
      if (name === 'date' || name === 'duration') return name;
      const parameters = name === 'min' || name === 'max' ? node.getChild('PositionalParameters') : null;
      return parameters ? firstKnown(childrenOf(parameters)) : undefined;
    }
    case 'ParenthesizedExpression':
    case 'List':
      return firstKnown(children);
    case 'IfExpression':
      return firstKnown(children.slice(2));
    case 'ArithmeticExpression':
      return sortOfArithmetic(children, names);
    default:
      return undefined;
  }
}

function sortOfColumn(key: string, { columns }: DateNames): Sort | undefined {
  const sorts = new Set(columns.filter((column) => column.key === key).map(({ type }) => SORT_OF_TYPE[type]));
  return sorts.size === 1 ? [...sorts][0] : undefined;
}

function sortOfArithmetic(parts: Node[], names: DateNames): Sort | undefined {
  const [left, operator, right] = parts.map(names.textOf);
  const sorts = [sortOf(parts[0], names), sortOf(parts[2], names)];
  if (sorts.includes('date')) {
    const areDates = [left, right].every((text = '', side) => sorts[side] === 'date' || ISO_DATE.test(text));
    return areDates ? 'duration' : 'date';
  }
  if (operator === '/' && sorts[1] !== 'number') return sorts[1] && 'number';
  if (sorts.includes('duration')) return operator === '+' && sorts.includes(undefined) ? undefined : 'duration';
  return sorts[0] === sorts[1] ? sorts[0] : undefined;
}

/** Whether a text such as `"2026-03-01"` stands beside a date. As text it would quietly differ from every date. */
export function isMeantAsDate(literal: Node, names: DateNames): boolean {
  if (!ISO_DATE.test(names.textOf(literal))) return false;
  let around = literal.parent;
  while (around) {
    if (childrenOf(around).some((other) => sortOf(other, names) === 'date')) return true;
    around = WRAPPERS.includes(around.name) ? around.parent : null;
  }
  return false;
}

const operandsOf = (node: Node): Node[] =>
  childrenOf(node).flatMap((child) => (WRAPPERS.includes(child.name) ? operandsOf(child) : child));

const MISMATCHES: [Sort, Sort, Words][] = [
  [
    'duration',
    'number',
    { en: 'A length of time is no number: write (until - from).days', zh: '时长不是数字，请写成 (结束 - 开始).days' },
  ],
  [
    'date',
    'number',
    {
      en: 'A date is no number: write "2026-03-01", or from + duration("P3D")',
      zh: '日期不是数字，请写成 "2026-03-01"，或 开始 + duration("P3D")',
    },
  ],
  ['date', 'text', { en: 'Write a date as "2026-03-01"', zh: '日期请写成 "2026-03-01"' }],
  ['duration', 'text', { en: 'Write a length of time as duration("P3D")', zh: '时长请写成 duration("P3D")' }],
];

/** A date or a duration that meets a number or a text. feelin finds `until - from > 3` true for a single day. */
export function dateProblem(node: Node, names: DateNames): Words | undefined {
  const isSum =
    node.name === 'ArithmeticExpression' && childrenOf(node).some((part) => /^[+-]$/.test(names.textOf(part)));
  if (!isSum && node.name !== 'Comparison') return undefined;
  const sorts = operandsOf(node).map((operand) => sortOf(operand, names));
  return MISMATCHES.find(([one, other]) => sorts.includes(one) && sorts.includes(other))?.[2];
}
