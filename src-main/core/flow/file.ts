import { dequal } from 'dequal';
import { Document, isMap, isScalar, isSeq, parseDocument, visit } from 'yaml';
import { InputError, type InputProblem } from '../input/error.ts';
import type { Path } from '../input/issues.ts';
import { tidied } from '../input/pasted.ts';
import { readYaml, type YamlFile } from '../input/yaml.ts';
import { checkFlow, type Finding } from './checks/index.ts';
import { type FlowFile, flowSchema } from './schema.ts';

export interface NamedText {
  name: string;
  text: string;
}

export type FlowSource = NamedText & YamlFile<FlowFile>;

export const readSource = ({ name, text }: NamedText): FlowSource => ({
  name,
  text,
  ...readYaml(text, name, flowSchema),
});

export function readFlow(text: string, fileName: string): FlowFile {
  return readYaml(text, fileName, flowSchema).value;
}

/**
 * Reads flows that may start each other, and refuses them all if any has an error. With `runnable`, only the errors
 * that the rules cannot run past count, so that a scenario can show what the others lead to.
 */
export function readCheckedFlows(
  files: readonly NamedText[],
  published: (key: string) => FlowFile | undefined = () => undefined,
  { runnable = false } = {},
): FlowFile[] {
  const read = files.map(readSource);
  const firstWith = (key: string) => read.find(({ value }) => value.key === key);
  const problems = read.flatMap((one): InputProblem[] => {
    const { name: file, value: flow, lineOf } = one;
    const first = firstWith(flow.key) ?? one;
    if (!dequal(first.value, flow)) {
      const message = {
        en: `${first.name} has the key "${flow.key}" too`,
        zh: `${first.name} 也使用了标识“${flow.key}”`,
      };
      return [{ file, line: lineOf(['key']), message }];
    }
    return checkFlow(flow, (key) => firstWith(key)?.value ?? published(key))
      .filter((finding) => (runnable ? finding.fatal : finding.severity === 'error'))
      .map((finding) => ({ file, line: lineOf(pathOf(flow, finding)), message: finding.message }));
  });
  if (problems.length > 0) throw new InputError(problems);
  return [...new Map(read.map(({ value }) => [value.key, value])).values()];
}

/** Where a flow's file defines the element at fault. */
export function pathOf(flow: FlowFile, { disposal, status, field }: Finding): Path {
  const at = (list: 'disposals' | 'statuses' | 'fields', wanted: string) => [
    list,
    flow[list]?.findLastIndex(({ key }) => key === wanted) ?? -1,
  ];
  if (disposal !== undefined) return at('disposals', disposal);
  if (status !== undefined) return at('statuses', status);
  return field === undefined ? ['statuses'] : at('fields', field);
}

/** Given the text that it was read from, an unchanged flow keeps every byte, and a changed one its comments. */
export function writeFlow(flow: FlowFile, originalText?: string): string {
  const plain: unknown = JSON.parse(JSON.stringify(flow));
  if (originalText !== undefined && dequal(readFlow(originalText, ''), plain)) return originalText;
  const document: Document = originalText === undefined ? new Document({}) : parseDocument(tidied(originalText));
  let hasAliases = false;
  visit(document, {
    Alias: () => {
      hasAliases = true;
    },
  });
  // Editing a node in place would also change every alias of it.
  document.contents = reconcile(document, hasAliases ? undefined : document.contents, plain, 0) as Document['contents'];
  return document.toString({ lineWidth: 120 });
}

const ONE_LINE = 90;

/** The node for a value, reusing the old node's parts, and so their comments and style, wherever they still apply. */
function reconcile(document: Document, old: unknown, value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) {
    return isScalar(old) && old.value === value ? old : document.createNode(value);
  }
  const fitsOneLine = depth > 1 && JSON.stringify(value).length < ONE_LINE;
  if (Array.isArray(value)) {
    const list = isSeq(old) ? old : document.createNode([] as unknown[], { flow: fitsOneLine });
    const items: unknown[] = list.items;
    const oldOf = (entry: { key?: unknown } | null, index: number) =>
      entry?.key === undefined ? items[index] : items.find((item) => isMap(item) && item.get('key') === entry.key);
    list.items = value.map((entry, index) => reconcile(document, oldOf(entry, index), entry, depth + 1));
    return list;
  }
  const map = isMap(old) ? old : document.createNode({} as Record<string, unknown>, { flow: fitsOneLine });
  if (!isMap(map)) return map;
  map.items = map.items.filter(({ key }) => Object.hasOwn(value, String(key)));
  for (const [key, entry] of Object.entries(value))
    map.set(key, reconcile(document, map.get(key, true), entry, depth + 1));
  return map;
}
