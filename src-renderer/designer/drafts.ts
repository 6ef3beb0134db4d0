import { type FlowFile, nameOf } from '../../src-main/core/flow/schema.ts';
import { api, client, queryClient } from '../shared/api.ts';

export interface Draft {
  flow: FlowFile;
  /** The published version that it was begun from; 0 for a new flow. */
  base: number;
  /** The file that it was read from, whose comments and layout a saved file keeps. */
  text?: string;
}

export interface Stored {
  draft: Draft;
  published?: Required<Draft>;
}

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that a flow that is closed and opened again is read after its last save. */
function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
  const result = queue.then(call);
  queue = result.catch(() => undefined);
  return result;
}

async function write(call: () => Promise<unknown>): Promise<void> {
  await inTurn(call);
  void queryClient.invalidateQueries({ queryKey: api.drafts.list.key() });
}

export const saveDraft = (draft: Draft) =>
  write(() => client.drafts.save({ key: draft.flow.key, name: nameOf(draft.flow), ...draft }));

export const discardDraft = (key: string) => write(() => client.drafts.discard({ key }));

/** A flow's draft, which is its published version where nobody has changed that. Null if there is no such flow. */
export const loadFlow = (key: string): Promise<Stored | null> =>
  inTurn(async () => {
    const [flows, drafts] = await Promise.all([client.flows.list(), client.drafts.list()]);
    const listed = (rows: { key: string }[]) => rows.some((row) => row.key === key);
    const current = listed(flows) ? await client.flows.get({ key }) : undefined;
    const published = current && { flow: current.flow, base: current.version, text: current.text };
    if (!listed(drafts)) return published ? { draft: published, published } : null;
    const { flow, base, text } = await client.drafts.get({ key });
    return { draft: { flow, base, text }, published };
  });
