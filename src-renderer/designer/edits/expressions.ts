import { parseExpression } from 'feelin';
import { childrenOf, type Node } from '../../../src-main/core/feel/nodes.ts';
import type { Field } from '../../../src-main/core/fields/schema.ts';

/** A field, or with `table` one of that table's columns. */
export interface FieldName {
  table?: string;
  key: string;
}

/** What the names mean at one place in an expression. */
interface Scope {
  /** The table whose columns are read by their bare names. */
  rows?: Field;
  /** The variables of a `for`, `some`, `every`, filter or context, with the table that each stands for a row of. */
  bound: ReadonlyMap<string, Field | undefined>;
}

/** Renames by the syntax tree, so that strings, functions and other things of the same name are left alone. */
export function renameInExpression(
  source: string,
  { fields, table }: { fields: readonly Field[]; table?: Field },
  old: FieldName,
  key: string,
): string {
  const textOf = (node: Node) => source.slice(node.from, node.to);
  const hasColumn = (owner: Field | undefined, name: string) => owner?.columns?.some((column) => column.key === name);
  const found: Node[] = [];

  function tableOf(node: Node | null | undefined, scope: Scope): Field | undefined {
    if (node?.name === 'FilterExpression' || node?.name === 'IterationContext') return tableOf(node.firstChild, scope);
    if (node?.name !== 'VariableName') return undefined;
    const name = textOf(node);
    return scope.bound.has(name) ? scope.bound.get(name) : fields.find((field) => field.key === name);
  }

  function visit(node: Node, scope: Scope): void {
    const [first, ...rest] = childrenOf(node);
    const meet = (name: Node, owner: string | undefined) => {
      if (textOf(name) === old.key && owner === old.table) found.push(name);
    };
    if (node.name === 'VariableName') {
      const called = node.parent?.name === 'FunctionInvocation' && !node.prevSibling;
      if (called || scope.bound.has(textOf(node))) return;
      meet(node, [scope.rows, table].find((owner) => hasColumn(owner, textOf(node)))?.key);
      return;
    }
    const rows = tableOf(first, scope);
    if (node.name === 'PathExpression' && rows && node.lastChild) meet(node.lastChild, rows.key);

    const bound = new Map(scope.bound);
    for (const loop of node.getChild('InExpressions')?.getChildren('InExpression') ?? []) {
      if (loop.firstChild) bound.set(textOf(loop.firstChild), tableOf(loop.lastChild, scope));
    }
    for (const { firstChild } of node.getChildren('ContextEntry'))
      if (firstChild) bound.set(textOf(firstChild), undefined);
    // In a filter `item` is the row, unless the table has a column of that name.
    if (node.name === 'FilterExpression' && !hasColumn(rows, 'item')) bound.set('item', rows);
    const inner = { rows: node.name === 'FilterExpression' ? rows : scope.rows, bound };
    if (first) visit(first, scope);
    for (const child of rest) visit(child, child.name === 'InExpressions' ? scope : inner);
  }

  const known = fields.flatMap((field) => [field, ...(field.columns ?? [])]).map((one) => [one.key, null]);
  visit(parseExpression(source, Object.fromEntries(known), undefined).topNode, { bound: new Map() });
  return found
    .sort((a, b) => b.from - a.from)
    .reduce((text, { from, to }) => text.slice(0, from) + key + text.slice(to), source);
}
