import type { Command } from '../command.ts';
import type { Doc } from '../turn/doc.ts';
import { takeItem } from '../turn/holding.ts';

/** Taking up the item writes the command's edits, which is all that a save does. */
export function save(doc: Doc, command: Command): void {
  takeItem(doc, command);
}
