import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { InputError, type InputProblem } from './error.ts';
import { type Complaint, complaintsOf, type Path } from './issues.ts';
import { aliasFault, syntaxFault } from './yaml-faults.ts';

export interface YamlFile<Value> {
  value: Value;
  /** The line of the value at this path, or of the nearest one above it that the file has. */
  lineOf(path: Path): number;
}

const MOST_PROBLEMS = 20;

/** Reads one of our YAML formats. Anything wrong is thrown as an `InputError`, with its line. */
export function readYaml<Schema extends z.ZodType>(
  text: string,
  file: string,
  schema: Schema,
): YamlFile<z.infer<Schema>> {
  const refuse = (problems: Omit<InputProblem, 'file'>[]) =>
    new InputError(problems.slice(0, MOST_PROBLEMS).map((problem) => ({ file, ...problem })));
  if (text.length > LIMITS.fileSize) {
    const limit = LIMITS.fileSize;
    throw refuse([{ message: { en: `the file has more than ${limit} characters`, zh: `文件超过 ${limit} 个字符` } }]);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  // Later syntax errors mostly follow from the first.
  const [syntaxError] = document.errors;
  if (syntaxError) {
    const line = lineAt(syntaxError.pos[0]);
    throw refuse([{ line, message: syntaxFault(syntaxError, text.split('\n')[line - 1] ?? '') }]);
  }
  const lineOf = (path: Path) => lineAt(locate(document, path).offset);

  for (;;) {
    let data: unknown;
    try {
      data = document.toJS();
      JSON.stringify(data);
    } catch (error) {
      throw refuse([{ line: 1, message: aliasFault(error as Error) }]);
    }
    const parsed = schema.safeParse(data, { reportInput: true });
    if (parsed.success) return { value: parsed.data, lineOf };
    const complaints = complaintsOf(parsed.error.issues, schema, data);
    if (complaints.filter((complaint) => readAsText(document, complaint)).length > 0) continue;
    throw refuse(
      complaints.map(({ path, message }) => ({ line: lineOf(path), message })).sort((a, b) => a.line - b.line),
    );
  }
}

/** Where text is wanted, `007`, `1.10` and `true` are the text as written, whatever YAML makes of them. */
function readAsText(document: Document, { path, wantsText }: Complaint): boolean {
  const { node, exact } = locate(document, path);
  if (!wantsText || !exact || !isScalar(node) || !['number', 'boolean'].includes(typeof node.value)) return false;
  node.value = node.source;
  return true;
}

function locate(document: Document, path: Path): { node: unknown; offset: number; exact: boolean } {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const part of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(part)) : undefined;
    const next: unknown = isSeq(node) ? node.items[Number(part)] : pair?.value;
    const mark = pair?.key ?? next;
    if (!isNode(mark)) return { node, offset, exact: false };
    offset = mark.range?.[0] ?? offset;
    node = isAlias(next) ? next.resolve(document) : next;
  }
  return { node, offset, exact: true };
}
