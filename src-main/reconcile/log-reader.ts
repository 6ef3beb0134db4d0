import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import type { Words } from '../core/words.ts';
import { type BizRecord, faultyKeys, recordSchema } from './record.ts';

export const KINDS = { saved: 1, cleared: 2 } as const;
const lineSchema = recordSchema.extend({ kind: z.literal(Object.values(KINDS)) });
export type LogLine = z.infer<typeof lineSchema>;

const LINES_AT_ONCE = 500;
const MOST_PROBLEMS_LISTED = 1_000;

export interface Logs {
  records: BizRecord[];
  /** The first of `unusable` lines. */
  problems: { file: string; line: number; message: Words }[];
  unusable: number;
}

function readLine(text: string): LogLine | Words {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return text.startsWith('{')
      ? { en: 'The line is torn: its JSON is incomplete.', zh: '该行残缺：JSON 不完整。' }
      : {
          en: 'The line is not a record: each is one JSON object in UTF-8.',
          zh: '该行不是记录：每行应为一个 UTF-8 的 JSON 对象。',
        };
  }
  if (text.includes('\uFFFD')) return { en: 'The line is not in UTF-8.', zh: '该行不是 UTF-8 编码。' };
  const { data, error } = lineSchema.safeParse(value);
  if (data) return data;
  const keys = faultyKeys(error);
  return {
    en: `The line is not a record. Missing or wrong: ${keys.join(', ')}.`,
    zh: `该行不是记录，以下各项缺少或有误：${keys.join('、')}。`,
  };
}

/** A torn or foreign line is reported, and the rest are used. */
export async function readLogs(files: readonly File[]): Promise<Logs> {
  const logs: Logs = { records: [], problems: [], unusable: 0 };
  for (const file of files) {
    for (const [index, text] of (await file.text()).split(/\r\n?|\n/).entries()) {
      if (index % LINES_AT_ONCE === 0) await breathe();
      if (!text.trim()) continue;
      const line = readLine(text.trim());
      if ('kind' in line) {
        const { kind: _, ...record } = line;
        logs.records.push(record);
      } else if (++logs.unusable <= MOST_PROBLEMS_LISTED) {
        logs.problems.push({ file: file.name, line: index + 1, message: line });
      }
    }
  }
  return logs;
}
