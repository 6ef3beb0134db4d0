import type { Field, FieldType } from '../fields/schema.ts';
import { URGENCIES } from '../names.ts';
import type { Words } from '../words.ts';
import { childrenOf, type Node } from './nodes.ts';

type TextOf = (node: Node) => string;
type DefinitionOf = (name: string) => Pick<Field, 'type' | 'options' | 'columns'> | undefined;

const FACTS = ['starter', 'sender', 'urgency', 'secrecy', 'title', 'number', 'today', 'arrived', 'total', 'outcomes'];
const PERSON_FACTS = [
  'id',
  'name',
  'company',
  'companyName',
  'department',
  'departmentName',
  'room',
  'roles',
  'groups',
];

/** A misspelt member of `wf`, of a person in it, or of a table. */
export function pathProblem(node: Node, textOf: TextOf, definitionOf: DefinitionOf): Words | undefined {
  if (node.name !== 'PathExpression' || !node.firstChild || !node.lastChild) return undefined;
  const [owner, member] = [textOf(node.firstChild), textOf(node.lastChild)];
  const people = owner === 'wf.starter' || owner === 'wf.sender' ? PERSON_FACTS : undefined;
  const members = owner === 'wf' ? FACTS : (people ?? definitionOf(owner)?.columns?.map(({ key }) => key));
  if (!members || members.includes(member)) return undefined;
  return {
    en: `${owner} has no "${member}"; it has ${members.join(', ')}`,
    zh: `${owner} 没有“${member}”，可用：${members.join('、')}`,
  };
}

const LITERAL_OF: Partial<Record<FieldType, string>> = {
  number: 'NumericLiteral',
  money: 'NumericLiteral',
  boolean: 'BooleanLiteral',
  text: 'StringLiteral',
  longText: 'StringLiteral',
  choice: 'StringLiteral',
  person: 'StringLiteral',
  department: 'StringLiteral',
  date: 'StringLiteral',
};
const LITERALS = new Set(Object.values(LITERAL_OF));
const FACT_DEFINITIONS = new Map<string, ReturnType<DefinitionOf>>([
  ['wf.urgency', { type: 'choice', options: [...URGENCIES] }],
  ['wf.secrecy', { type: 'number' }],
]);

/** A comparison that can never come out as its author meant. */
export function comparisonProblem(node: Node, textOf: TextOf, definitionOf: DefinitionOf): Words | undefined {
  const [left, operator, right] = node.name === 'Comparison' ? childrenOf(node) : [];
  if (!left || operator?.name !== 'CompareOp' || !right) return undefined;
  if (right.name === 'SimplePositiveUnaryTest') {
    return { en: 'Compare with a single "=", or with "!=", "<=" or ">="', zh: '比较请用单个“=”，或“!=”“<=”“>=”' };
  }
  const [subject, literal] = LITERALS.has(left.name) ? [right, left] : [left, right];
  const name = textOf(subject);
  const definition = definitionOf(name) ?? FACT_DEFINITIONS.get(name);
  if (!definition || !LITERALS.has(literal.name)) return undefined;
  const fits =
    LITERAL_OF[definition.type] === literal.name &&
    (definition.options?.includes(textOf(literal).slice(1, -1)) ?? true);
  return fits ? undefined : { en: `${name} is never ${textOf(literal)}`, zh: `${name} 不可能取值 ${textOf(literal)}` };
}
