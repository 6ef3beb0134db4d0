import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';

/** A small JSON file in the user's data folder. It is only a convenience, so an unreadable one counts as empty. */
export function savedAt<Value>(file: string, schema: z.ZodType<Value>, empty: Value) {
  return {
    read(): Value {
      try {
        return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
      } catch {
        return empty;
      }
    },
    write(value: Value, options?: { flush: boolean }): void {
      writeFileSync(`${file}.new`, JSON.stringify(value, null, 2), options);
      renameSync(`${file}.new`, file);
    },
  };
}
export type Saved<Value> = ReturnType<typeof savedAt<Value>>;
