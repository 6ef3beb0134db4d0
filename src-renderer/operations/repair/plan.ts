import { client, type Inputs, type Outputs } from '../../shared/api.ts';

export type Repair = Inputs['repairs']['preview']['repairs'][number];
export type Preview = Outputs['repairs']['preview']['previews'][number];
export type RepairAction = Repair['action'];

/** An instance to repair, with what is already known about the place. */
export interface Target extends Pick<Repair, 'instance' | 'status' | 'from' | 'item'> {
  flow: string;
  version: number;
  attachment?: string;
}

/** Small enough for progress to be seen, and for other people's commands to pass between. */
const AT_ONCE = 100;

export async function inChunks<Item, Result>(
  items: readonly Item[],
  send: (some: Item[]) => Promise<Result[]>,
  onProgress?: (fraction: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let first = 0; first < items.length; first += AT_ONCE) {
    results.push(...(await send(items.slice(first, first + AT_ONCE))));
    onProgress?.(Math.min(1, (first + AT_ONCE) / items.length));
  }
  return results;
}

export const previewsOf = (repairs: Repair[], signal: AbortSignal, onProgress: (fraction: number) => void) =>
  inChunks(repairs, async (some) => (await client.repairs.preview({ repairs: some }, { signal })).previews, onProgress);
