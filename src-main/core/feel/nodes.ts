import type { parseExpression } from 'feelin';

export type Node = ReturnType<typeof parseExpression>['topNode'];

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (!child.name.endsWith('Comment')) children.push(child);
  }
  return children;
}
