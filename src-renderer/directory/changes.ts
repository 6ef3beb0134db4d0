import type { DirectoryData } from '../../src-main/core/directory/schema.ts';
import { api, queryClient } from '../shared/api.ts';

/** Shows a change as soon as it is answered, ahead of the push that announces it. */
export async function shown(change: Promise<DirectoryData>): Promise<void> {
  queryClient.setQueryData(api.directory.get.queryKey(), await change);
}

/** A blank input is an absent value. */
export const filled = (text: string | undefined): string | undefined => text?.trim() || undefined;
