import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isAbsence } from '../store/durable.ts';

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (isAbsence(error)) return [];
    throw error;
  }
}

/** The symbolic links in a folder that lead to files, in the form that `filesBelow` gives. */
export const linkedFilesIn = (folder: string): string[][] =>
  entriesOf(folder)
    .filter(
      (entry) => entry.isSymbolicLink() && statSync(join(folder, entry.name), { throwIfNoEntry: false })?.isFile(),
    )
    .map(({ name }) => [name]);

/**
 * The files below a folder, each as the names that lead to it. Symbolic links are not followed. It blocks, which is
 * several times faster, so it is not for the engine's thread.
 */
export function* filesBelow(root: string, path: readonly string[] = []): Generator<string[]> {
  for (const entry of entriesOf(join(root, ...path))) {
    if (entry.isFile()) yield [...path, entry.name];
    else if (entry.isDirectory()) yield* filesBelow(root, [...path, entry.name]);
  }
}
