import type { Sketch } from './sketch.ts';
import type { XmlElement } from './xml.ts';

/** What a converter carries over, or reports in words of its own. */
export interface Vocabulary {
  elements: ReadonlySet<string>;
  attributes: ReadonlySet<string>;
  /** Elements that are accounted for with all that is in them. */
  whole: ReadonlySet<string>;
}

export const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const RUNS_CODE = /listener|connector|script$|function|condition|validator/i;

/** Reports whatever is outside the vocabulary, so that a vendor's own additions are never lost unseen. */
export function remarkOnUnread(sketch: Sketch, root: XmlElement, known: Vocabulary): void {
  const lines = new Map<string, number>();
  const note = (what: string, line: number) => lines.set(what, lines.get(what) ?? line);
  const visit = (element: XmlElement): void => {
    const { name, line } = element;
    if (known.whole.has(name)) return;
    if (known.elements.has(name)) {
      for (const attribute of element.attributeNames) if (!known.attributes.has(attribute)) note(attribute, line);
      element.children.forEach(visit);
    } else if (RUNS_CODE.test(name)) {
      sketch.remark(
        'manual',
        line,
        `What <${name}> on line ${line} does is not carried over.`,
        `第 ${line} 行 <${name}> 的作用未能转换。`,
      );
    } else note(`<${name}>`, line);
  };
  visit(root);
  if (lines.size === 0) return;
  const names = [...lines.keys()];
  sketch.remark(
    'changed',
    lines.values().next().value,
    `These have no counterpart, and are left out: ${names.join(', ')}.`,
    `以下内容没有对应项，已略去：${names.join('、')}。`,
  );
}
