import jsep from 'jsep';
import { LIMITS } from '../../core/limits.ts';
import { giveUp } from './values.ts';

export type Node = jsep.CoreExpression;

/** EL's and XPath's spellings, with the Java operator that each stands for. */
export const SYNONYMS: Record<string, string> = {
  or: '||',
  and: '&&',
  eq: '==',
  ne: '!=',
  lt: '<',
  gt: '>',
  le: '<=',
  ge: '>=',
  div: '/',
  '=': '==',
  '===': '==',
  '!==': '!=',
};
for (const [word, operator] of Object.entries(SYNONYMS)) jsep.addBinaryOp(word, jsep.binary_ops[operator] ?? 0);
jsep.addUnaryOp('not');
jsep.addUnaryOp('empty');

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const NOISE = new RegExp(
  String.raw`(${STRING})|//.*|/\*[\s\S]*?\*/|\((?:String|Integer|Long|Double|Boolean|Number|int|long|double)\)|\bbpmn:|[\u00a0\u3000]|\$\{([\w.]+)\}`,
  'g',
);
const STATEMENT = new RegExp(`(?:${STRING}|[^;])+`, 'g');

/** A script's statements, without comments and casts. Undefined for one too long to be a one-liner. */
export function statementsOf(script: string): string[] | undefined {
  if (script.length > LIMITS.expression) return undefined;
  const plain = script.replace(NOISE, (_, text?: string, name?: string) => text ?? name ?? ' ');
  return (plain.match(STATEMENT) ?? []).map((one) => one.trim()).filter(Boolean);
}

export function pathOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'Literal') return JSON.stringify(node.value);
  if (node.type === 'CallExpression')
    return `${pathOf(node.callee as Node)}(${(node.arguments as Node[]).map(pathOf).join(',')})`;
  if (node.type !== 'MemberExpression') return '?';
  const [object, property] = [pathOf(node.object as Node), pathOf(node.property as Node)];
  return node.computed ? `${object}[${property}]` : `${object}.${property}`;
}

export function parse(source: string): Node {
  try {
    return jsep(source) as Node;
  } catch {
    return giveUp();
  }
}
