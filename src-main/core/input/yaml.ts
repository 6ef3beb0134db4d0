import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { Words } from '../words.ts';
import { InputError, inputError } from './error.ts';
import { type Complaint, complaintsOf, type Path } from './issues.ts';
import { tidied } from './pasted.ts';
import { aliasFault, syntaxFault, withLookalike } from './yaml-faults.ts';

export interface YamlFile<Value> {
  value: Value;
  /** The line of the value at this path, or of the nearest one above it that the file has. */
  lineOf(path: Path): number;
}

const MOST_PROBLEMS = 20;

/** Reads one of our YAML formats. Anything wrong is thrown as an `InputError`, with its line. */
export function readYaml<Schema extends z.ZodType>(
  saved: string,
  file: string,
  schema: Schema,
): YamlFile<z.infer<Schema>> {
  if (saved.length > LIMITS.fileSize) {
    const limit = LIMITS.fileSize;
    throw inputError(`the file has more than ${limit} characters`, `文件超过 ${limit} 个字符`, { file });
  }
  const text = tidied(saved);
  const refuse = (problems: { line: number; message: Words }[]) => {
    const lines = text.split('\n');
    return new InputError(
      problems
        .slice(0, MOST_PROBLEMS)
        .map(({ line, message }) => ({ file, line, message: withLookalike(message, lines[line - 1] ?? '') })),
    );
  };
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'error' });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  // Later syntax errors mostly follow from the first.
  const [syntaxError] = document.errors;
  if (syntaxError) throw refuse([{ line: lineAt(syntaxError.pos[0]), message: syntaxFault(syntaxError) }]);
  if (!document.contents) throw inputError('the file is empty', '文件是空的', { file });
  keepLeadingZeros(document);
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

/** No schema says what a field's value must be. `007` there is an id, and a number field reads the text as 7 too. */
function keepLeadingZeros(document: Document): void {
  visit(document, {
    Scalar(_, node, path) {
      const isPadded = typeof node.value === 'number' && /^0\d+$/.test(node.source ?? '');
      if (isPadded && path.some((above) => isPair(above) && String(above.key) === 'fields')) node.value = node.source;
    },
  });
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
