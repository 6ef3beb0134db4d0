import { byOf, COMMAND_LINE } from '../api/access/caller.ts';
import { note } from './output.ts';

export const BY_COMMAND_LINE = byOf(COMMAND_LINE);

export function noteUnaudited(cause: string | undefined): void {
  if (cause !== undefined) note(`This could not be added to the audit list: ${cause}`);
}
