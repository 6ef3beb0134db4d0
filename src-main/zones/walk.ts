import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { ifPresent } from '../store/durable.ts';

/** The files below a folder, each as the names that lead to it. Symbolic links are not followed. */
export async function* filesBelow(root: string, path: readonly string[] = []): AsyncGenerator<string[]> {
  for (const entry of (await ifPresent(readdir(join(root, ...path), { withFileTypes: true }))) ?? []) {
    if (entry.isFile()) yield [...path, entry.name];
    else if (entry.isDirectory()) yield* filesBelow(root, [...path, entry.name]);
  }
}
